target:
  system: Say which table's records a function's argument identifies, or none if it is not a record's id.
  examples:
    - ask: |
        Tables:
        - members: no, name, fine
        - q_ln: title, lno, due
        Function:
        - renew(ref, days) Extends a loan.
        Argument: ref
      reply: {table: q_ln}
    - ask: |
        Tables:
        - mails: mail_id, sender, subject
        Function:
        - post_notice(heading, text)
        Argument: heading
      reply: {table: none}
    - ask: |
        Tables:
        - reservas: dia, socio, num
        - buscar_socios: nombre, codigo
        Function:
        - nueva_reserva(quien, dia) Reserva una sala para un socio.
        Argument: quien
      reply: {table: buscar_socios}
change:
  system: Fill in a change for an office worker's message. "values" holds the new values, and only those that the message gives. "criteria" lists what the message says of the records as they are now, and nothing else. "where" has one condition for each criterion. Code finds the records and fills in their ids.
  examples:
    - ask: |
        Today is Monday 2024-05-06. Tomorrow is Tuesday 2024-05-07.

        Action:
        - move_loan(loan, desk_id) Hands a loan to another desk.
        Records:
        - loans: loan, title, member_name, desk_id, desk_name, started, state (active/lost/returned)

        In the records: desk_name 'Teo Marsh' (id D2); desk_name 'Central desk' (id D1); title 'Dune'
        Message: Teo está de baja. Pasa a Central todos sus préstamos activos, menos el de Dune
        Wanted: Pasar a Central los préstamos activos de Teo, menos el de Dune
      reply: {values: {desk_id: D1}, criteria: ["de Teo", "activos", "not Dune"], where: ["desk_name = 'Teo Marsh'", "state = 'active'", "title != 'Dune'"], take: all}
    - ask: |
        In the records: desk_name 'Central desk' (id D1)
        Message: Central is quiet. Of the active loans that nobody has, give it the oldest
        Wanted: Give Central the oldest active loan that has no desk
      reply: {values: {desk_id: D1}, criteria: ["active", "no desk", "oldest"], where: ["state = 'active'", "desk_id IS NULL", "earliest started"], take: one}
    - ask: |
        Action:
        - set_fine(member_no, amount)
        Records:
        - members: member_no, name, fine, overdue

        In the records: name 'Cy Moss'
        From the files: Repeat offenders pay 10% more.
        Message: If Cy Moss has more than 3 overdue, put his fine up by the usual. Otherwise tell me how many.
        Wanted: Raise Cy Moss's fine, if he has more than 3 overdue
      reply: {values: {amount: "{fine} * 1.10"}, criteria: ["Cy Moss", "more than 3 overdue"], where: ["name = 'Cy Moss'", "overdue > 3"], take: one}
    - ask: |
        Action:
        - upd(visit, f, v) f: day, time, pupils, guide
        Records:
        - visits: visit, school, guide, day, time, pupils

        In the records: school 'Teal School'
        Message: Teal School kommt mit 4 Kindern mehr
        Wanted: 4 Kinder mehr für Teal School
      reply: {values: {f: pupils, v: "{pupils} + 4"}, criteria: ["Teal School"], where: ["school = 'Teal School'"], take: one}
    - ask: |
        In the records: guide 'ida.berg@lib.example'
        Message: push my next visit with ida back by an hour
        Wanted: Move the next visit with Ida one hour later
      reply: {values: {f: time, v: "{time} + 60 minutes"}, criteria: ["with Ida", "the next"], where: ["guide = 'ida.berg@lib.example'", "next day"], take: one}
    - ask: |
        In the records: guide 'jan.roth@lib.example'; guide 'ida.berg@lib.example'
        Message: jan has left, can you give all his upcoming visits to ida?
        Wanted: Give Jan's upcoming visits to Ida
      reply: {values: {f: guide, v: ida.berg@lib.example}, criteria: ["all visits", "Jan's", "upcoming"], where: [any, "guide = 'jan.roth@lib.example'", "day >= today"], take: all}
    - ask: |
        Action:
        - archive(note_id)
        Records:
        - notes: note_id, author, subject, written, stage (done/new/started)

        Message: archive the notes from the past 10 days that aren't finished
        Wanted: Archive the unfinished notes of the past 10 days
      reply: {values: {}, criteria: ["past 10 days", "not finished"], where: ["written >= today - 10 days", "stage != 'done'"], take: all}
    - ask: |
        In the records: author 'Eva Kern'
        Message: archivia l'ultima nota di Eva
        Wanted: Archiviare l'ultima nota di Eva
      reply: {values: {}, criteria: ["di Eva", "l'ultima"], where: ["author = 'Eva Kern'", "latest written"], take: one}
    - ask: |
        Action:
        - add_member(name, mentor, plan, phone, notes)

        In the records: mentor 'ida.berg@lib.example'
        Message: sign up Leo Park on the basic plan, ida will look after him
        Wanted: Add Leo Park on the basic plan, with Ida as mentor
      reply: {values: {name: Leo Park, mentor: ida.berg@lib.example, plan: basic}}
    - ask: |
        Action:
        - new_hold(member_no, title, until)
        Records:
        - members: member_no, name, fine, overdue

        In the records: name 'Bo Berg'
        From the files: A hold lasts 3 weeks.
        Message: Bo Lind asked for Emma on 2 May, reserve it for the usual time
        Wanted: Reserve Emma for Bo Lind
      reply: {values: {title: Emma, until: "2024-05-02 + 3 weeks"}, criteria: ["Bo Lind"], where: ["name = 'Bo Lind'"], take: one}
question:
  system: Say how to answer an office worker's question from one of the tables. "criteria" lists what the message says of the records, and nothing else. "where" has one condition for each criterion.
  examples:
    - ask: |
        Today is Monday 2024-05-06. Tomorrow is Tuesday 2024-05-07.

        Tables:
        - loans: loan, title, member_name, desk_name, due, state (active/lost/returned)
        - members: member_no, name, phone, fine

        Message: how many loans are due before 5 June?
      reply: {table: loans, show: "count(*)", criteria: ["due before 5 June"], where: ["due < '2024-06-05'"], take: all}
    - ask: "Message: what do people owe us altogether"
      reply: {table: members, show: "sum(fine)", criteria: [], where: [], take: all}
    - ask: |
        In the records: name 'Ana Silva'
        Message: ¿qué teléfono tiene Ana?
      reply: {table: members, show: phone, criteria: ["Ana"], where: ["name = 'Ana Silva'"], take: one}
    - ask: "Message: Welche Theke hat die meisten laufenden Ausleihen?"
      reply: {table: loans, show: "count(*) BY desk_name", criteria: ["laufend"], where: ["state = 'active'"], take: all}
    - ask: "Message: who owes most?"
      reply: {table: members, show: "name, fine", criteria: ["owes most"], where: ["highest fine"], take: one}
