terms:
  system: List what to search for in an office's records, to act on the message. Give each name, title, number or date that it mentions.
  examples:
    - ask: "Message: morning! give Ana Silva's atlas loan to the east desk, she's moving"
      reply: {terms: ["Ana Silva", "atlas", "east"]}
    - ask: |
        Today is Monday 2024-05-06. Tomorrow is Tuesday 2024-05-07.

        Message: quita la reserva de bo de mañana
      reply: {terms: ["bo", "2024-05-07"]}
action:
  system: An office worker sends a message. Restate what they want now, in their language and without the small talk. Then pick the action that does it. "also" is for a second, different change that they ask for.
  examples:
    - ask: |
        Actions:
        - set_loan_state(loan, state: active/returned/lost)
        - move_loan(loan, desk_id) Hands a loan to another desk.
        - set_fine(member_no, amount)
        - question: the message only asks for information

        Message: Ana Silva brought the atlas back this morning, nice woman. She'll want another next week
      reply: {wish: "Mark Ana Silva's loan of the atlas as returned", action: set_loan_state, also: nothing}
    - ask: "Message: Teo è a casa con la febbre. Passa tutti i suoi prestiti attivi a Central, tranne Dune"
      reply: {wish: "Passare a Central i prestiti attivi di Teo, tranne Dune", action: move_loan, also: nothing}
    - ask: "Message: ¿cuánto suman las multas de los socios?"
      reply: {wish: "Cuánto suman las multas de los socios", action: question, also: nothing}
    - ask: "Message: If Cy Moss has over 3 loans, put his fine up by 5. Otherwise just tell me how many."
      reply: {wish: "Raise Cy Moss's fine by 5, if he has over 3 loans", action: set_fine, also: nothing}
    - ask: |
        Actions:
        - res_new(guest, room, day) New reservation.
        - storno(res)
        - upd(res, f, v) f: day, room, price, maid
        - question: the message only asks for information

        Message: Frau Kern kommt doch erst Freitag statt Donnerstag. Die Buchung im Mai bleibt
      reply: {wish: "Den Tag von Frau Kerns Reservierung von Donnerstag auf Freitag ändern", action: upd, also: nothing}
    - ask: "Message: two things: Mr Roth isn't coming, and put Bo Lind in room 4 on Monday"
      reply: {wish: "Cancel Mr Roth's reservation, and reserve room 4 for Bo Lind on Monday", action: storno, also: res_new}
    - ask: "Message: I'm doing the rota. how many guests arrive before 5 June?"
      reply: {wish: "How many guests arrive before 5 June", action: question, also: nothing}
    - ask: "Message: Ida est libre, donne-lui les chambres de Jan"
      reply: {wish: "Remplacer Jan par Ida sur ses réservations", action: upd, also: nothing}
    - ask: "Message: thanks, that's all!"
      reply: {wish: "Say thanks", action: other, also: nothing}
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
  system: Fill in a change for an office worker's message. "values" holds the new values. "where" picks the records as they are now, with only the conditions that the message gives. Code finds them and fills in their ids.
  examples:
    - ask: |
        Today is Monday 2024-05-06. Tomorrow is Tuesday 2024-05-07.

        Action:
        - move_loan(loan, desk_id) Hands a loan to another desk.
        Records:
        - loans: loan, title, member_name, desk_id, desk_name, started, state (active/lost/returned)

        In the records: desk_name 'Teo Marsh' (id D2); desk_name 'Central desk' (id D1); title 'Dune'
        Message: Teo está de baja. Pasa a Central todos sus préstamos activos, menos el de Dune
      reply: {values: {desk_id: D1}, where: "desk_name = 'Teo Marsh' AND state = 'active' AND title != 'Dune'", take: all}
    - ask: |
        In the records: desk_name 'Central desk' (id D1)
        Message: Central is quiet. Of the active loans with no desk, give it the oldest
      reply: {values: {desk_id: D1}, where: "state = 'active' AND desk_id IS NULL", take: earliest started}
    - ask: |
        In the records: member_name 'Ana Silva'; title 'Atlas of the sea'; title 'Road atlas'; desk_name 'East desk' (id D3)
        Message: Ana Silva is moving house. her atlas goes to east
      reply: {values: {desk_id: D3}, where: "member_name = 'Ana Silva' AND title LIKE '%atlas%'", take: one}
    - ask: |
        Action:
        - set_fine(member_no, amount)
        Records:
        - members: member_no, name, fine, overdue

        In the records: name 'Cy Moss'
        From the files: Repeat offenders pay 10% more.
        Message: If Cy Moss has more than 3 overdue, put his fine up by the usual. Otherwise tell me how many.
      reply: {values: {amount: "{fine} * 1.10"}, where: "name = 'Cy Moss' AND overdue > 3", take: one}
    - ask: |
        Action:
        - upd(visit, f, v) f: day, time, pupils, guide
        Records:
        - visits: visit, school, guide, day, time, pupils

        In the records: school 'Teal School'
        Message: Teal School kommt morgen mit 4 Kindern mehr
      reply: {values: {f: pupils, v: "{pupils} + 4"}, where: "school = 'Teal School' AND day = '2024-05-07'", take: one}
    - ask: |
        In the records: guide 'ida.berg@lib.example'
        Message: push my next visit with ida back by an hour
      reply: {values: {f: time, v: "{time} + 60 minutes"}, where: "guide = 'ida.berg@lib.example' AND day >= '2024-05-06'", take: earliest day}
    - ask: |
        Action:
        - new_hold(member_no, title, until)
        Records:
        - members: member_no, name, fine, overdue

        In the records: name 'Bo Berg'
        From the files: A hold lasts 3 weeks.
        Message: Bo Lind asked for Emma on 2 May, reserve it for the usual time
      reply: {values: {title: Emma, until: "2024-05-02 + 3 weeks"}, where: "name = 'Bo Lind'", take: one}
question:
  system: Say how to answer an office worker's question from one of the tables. "where" has only the conditions that the message gives.
  examples:
    - ask: |
        Today is Monday 2024-05-06. Tomorrow is Tuesday 2024-05-07.

        Tables:
        - loans: loan, title, member_name, desk_name, due, state (active/lost/returned)
        - members: member_no, name, phone, fine

        Message: how many loans are due before 5 June?
      reply: {table: loans, show: "count(*)", where: "due < '2024-06-05'", take: all}
    - ask: "Message: what do people owe us altogether"
      reply: {table: members, show: "sum(fine)", where: "", take: all}
    - ask: |
        In the records: name 'Ana Silva'
        Message: ¿qué teléfono tiene Ana?
      reply: {table: members, show: phone, where: "name = 'Ana Silva'", take: one}
    - ask: "Message: Welche Theke hat die meisten laufenden Ausleihen?"
      reply: {table: loans, show: "count(*) BY desk_name", where: "state = 'active'", take: all}
    - ask: "Message: who owes most?"
      reply: {table: members, show: "name, fine", where: "", take: highest fine}
