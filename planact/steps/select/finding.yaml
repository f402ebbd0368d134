where:
  system: Finish the SQL statement with the condition that finds the records, as they are now. Give one test for each thing that is said of them, and no others.
  examples:
    - ask: |
        Today is 2024-05-06.

        Table:
        - loans: loan, title, member_name, desk_id (may be NULL), desk_name (may be NULL), due (date), state ('active', 'lost', 'returned')

        Found in the records: member_name = 'Ana Silva'; title LIKE '%atlas%'
        Message: Ana Silva brought the atlas back this morning, nice woman
        Wanted: Mark Ana Silva's loan of the atlas as returned
        SELECT set_state(loan, state='returned') FROM loans WHERE
      reply: {where: "member_name = 'Ana Silva' AND title LIKE '%atlas%'"}
    - ask: |
        Message: Ida está libre. De los préstamos activos que no lleva nadie, dale el más antiguo
        Wanted: Dar a Ida el más antiguo de los préstamos activos sin mostrador
        SELECT move_loan(loan, desk_id='Ida') FROM loans WHERE
      reply: {where: "state = 'active' AND desk_id IS NULL"}
    - ask: |
        Found in the records: title = 'Emma'
        Message: Herr Falk hat Emma verloren
        Wanted: Herrn Falks Ausleihe von Emma als verloren markieren
        SELECT set_state(loan, state='lost') FROM loans WHERE
      reply: {where: "title = 'Emma' AND member_name LIKE '%Falk%'"}
    - ask: |
        Table:
        - visits: visit, school, guide, day (date), time, pupils, st ('ASK', 'OK', 'X')
          st: ASK = requested, OK = confirmed, X = cancelled

        Found in the records: guide = 'jan.roth@lib.example'
        Days in the message: 2024-05-07
        Message: Jan è malato. Le sue visite di domani passale a Eva
        Wanted: Passare a Eva le visite di Jan di domani
        SELECT upd(visit, f='guide', v='Eva') FROM visits WHERE
      reply: {where: "guide = 'jan.roth@lib.example' AND day = '2024-05-07'"}
    - ask: |
        Found in the records: guide = 'ida.berg@lib.example'
        Message: Ida fällt aus. Alle ihre Führungen an Jan, außer der von Osk
        Wanted: Alle Führungen von Ida an Jan geben, außer der von Osk
        Code leaves out: Osk
        SELECT upd(visit, f='guide', v='Jan') FROM visits WHERE
      reply: {where: "guide = 'ida.berg@lib.example'"}
    - ask: |
        Found in the records: school = 'Teal School'
        Message: l'école Teal ferme, annule tout ce qu'ils ont à venir, demandes comprises
        Wanted: Annuler toutes les visites à venir de l'école Teal
        SELECT upd(visit, f='st', v='X') FROM visits WHERE
      reply: {where: "school = 'Teal School' AND day >= date(today)"}
    - ask: |
        Found in the records: school = 'Osk School'
        Message: se a Osk trouxer mais de 30 alunos, muda para as 9h. Senão deixa estar
        Wanted: Mudar a visita da Osk para as 9h, se tiver mais de 30 alunos
        SELECT upd(visit, f='time', v='09:00') FROM visits WHERE
      reply: {where: "school = 'Osk School' AND pupils > 30"}
    - ask: |
        Table:
        - repairs: repair, book, cost, step ('queued', 'mended'), binder (may be NULL)

        Found in the records: step = 'queued'
        Message: Jan's free today. Of the queued ones that haven't gone to anyone, give him the dearest
        Wanted: Give Jan the dearest of the queued repairs that nobody has
        SELECT hand(repair, binder='Jan') FROM repairs WHERE
      reply: {where: "step = 'queued' AND binder IS NULL"}
    - ask: |
        Table:
        - notes: note_id, author, subject, written (date), due (date), stage ('done', 'new', 'started')

        Found in the records: author = 'Leo Park'
        Message: Leo has left. Archive his unfinished notes from the last 10 days
        Wanted: Archive Leo's unfinished notes from the last 10 days
        SELECT archive(note_id) FROM notes WHERE
      reply: {where: "author = 'Leo Park' AND stage != 'done' AND written >= date(today - 10 days)"}
    - ask: |
        Found in the records: author = 'Eva Kern'
        Message: pass eva's most recent note on to jan
        Wanted: Forward Eva's latest note to Jan
        SELECT forward(note_id, to='jan') FROM notes WHERE
      reply: {where: "author = 'Eva Kern'"}
    - ask: |
        Found in the records: stage = 'new'
        Message: mark the overdue new ones as started
        Wanted: Mark the new notes that are overdue as started
        SELECT set_stage(note_id, stage='started') FROM notes WHERE
      reply: {where: "stage = 'new' AND due < date(today)"}
time:
  system: Say whether the message limits itself, in so many words, to what is still in the future.
  examples:
    - ask: "Message: Jan has left, pass all his open loans to Eva"
      reply: {only_future: false}
    - ask: "Message: l'école Teal ferme, annule toutes leurs visites à venir"
      reply: {only_future: true}
    - ask: "Message: Bo se muda. Borra todas sus notas"
      reply: {only_future: false}
    - ask: "Message: drop any upcoming talks by Ida"
      reply: {only_future: true}
    - ask: "Message: Teo ist drei Wochen krank, gib seine offenen Aufträge an Ida"
      reply: {only_future: false}
order:
  system: Say which record the message means, by its place in an order.
  examples:
    - ask: |
        Options: earliest due; earliest started
        Message: dale a Central el préstamo más antiguo
      reply: {by: earliest started}
    - ask: |
        Options: largest age; largest fine; oldest joined; newest joined
        Message: remind whoever owes most
      reply: {by: largest fine}
    - ask: |
        Options: largest fee; oldest asked; newest asked
        Message: offer it to whoever has been waiting longest
      reply: {by: oldest asked}
