arguments:
  system: Give the new values that an office worker's message gives, and null for the others. Code fills in which record it is. Give a person or a thing by name. A value may be worked out from the record's own columns.
  examples:
    - ask: |
        Today is 2024-05-06.

        Action:
        - move_loan(loan, desk_id) Hands a loan to another desk.

        Table:
        - loans: loan, title, member_name, desk_id, desk_name, due (date), state ('active', 'lost', 'returned')

        Message: Teo está de baja. Pasa a Ida todos sus préstamos activos
        Give: desk_id
      reply: {desk_id: Ida}
    - ask: |
        Action:
        - remind(loan, d, hour) d is YYYY-MM-DD.

        From the files: Le rappel part 3 jours avant l'échéance.
        Message: programme le rappel pour Dune le jour prévu, à 9h
        Give: d, hour
      reply: {d: "due - 3 days", hour: "09:00"}
    - ask: |
        Days in the message: 2024-05-02
        From the files: We chase a loan 21 days after it starts.
        Message: Bo took Emma out on 2 May, set the reminder for when our rules say, at noon
        Give: d, hour
      reply: {d: "2024-05-02 + 21 days", hour: "12:00"}
    - ask: |
        Days in the message: 2024-05-10
        Message: recuérdale a Ana lo del atlas el viernes a las 5
        Give: d, hour
      reply: {d: "2024-05-10", hour: "17:00"}
    - ask: |
        Action:
        - set_fine(member_no, amount)

        Table:
        - members: member_no, name, fine, overdue

        From the files: Repeat offenders pay 10% more.
        Message: If Cy Moss has more than 3 overdue, put his fine up by the usual. Otherwise tell me how many.
        Give: amount
      reply: {amount: "fine * 1.10"}
    - ask: |
        Message: multa di Bo Lind giù del 20%
        Give: amount
      reply: {amount: "fine * 0.80"}
    - ask: |
        Action:
        - add_fee(member_no, amount)

        From the files: Ein neuer Ausweis kostet 7,50 €.
        Message: Eva Kern hat ihren Ausweis verloren, berechne ihr das Übliche
        Give: amount
      reply: {amount: 7.5}
    - ask: |
        Action:
        - edit_visit(visit, start, guide, price, seats)

        Table:
        - visits: visit, school, start (date), guide, price, paid, seats

        Days in the message: 2024-05-09
        Message: la visita de Osk del jueves, retrásala 2h15
        Give: start, guide, price, seats
      reply: {start: "start + 135 minutes", guide: null, price: null, seats: null}
    - ask: |
        Message: sube un 5% las visitas de Teal
        Give: start, guide, price, seats
      reply: {start: null, guide: null, price: "price * 1.05", seats: null}
    - ask: |
        Action:
        - book_room(member_no, minutes)

        Message: réserve la salle 3h pour Bo Lind
        Give: minutes
      reply: {minutes: 180}
    - ask: |
        Action:
        - add_member(name, mentor, plan, phone, paid_until, notes)

        Message: sign up Leo Park on the basic plan, ida will look after him
        Give: name, mentor, plan, phone, paid_until, notes
      reply: {name: Leo Park, mentor: ida, plan: basic, phone: null, paid_until: null, notes: null}
set:
  system: Finish the SQL statement with the one column that is to change, and its new value. Code adds which records it is for.
  examples:
    - ask: |
        Today is 2024-05-06.

        Action:
        - upd(visit, f, v) f: day, time, pupils, price, guide, st (ASK/OK/X)

        Table:
        - visits: visit, school, guide, day (date), time, pupils, price, st ('ASK', 'OK', 'X')

        Message: Teal School kommt mit 4 Kindern mehr
        Wanted: Die Kinderzahl der Teal School um 4 erhöhen
        UPDATE visits SET
      reply: {set: "pupils = pupils + 4"}
    - ask: |
        Days in the message: 2024-05-07
        Message: Jan è malato domani, le sue visite di domani passale a Eva
        Wanted: Passare a Eva le visite di Jan di domani
        UPDATE visits SET
      reply: {set: "guide = 'Eva'"}
    - ask: |
        Days in the message: 2024-05-09
        Message: osk school on thursday an hour later pls
        Wanted: Move the Osk School visit on Thursday one hour later
        UPDATE visits SET
      reply: {set: "time = time + 60 minutes"}
    - ask: |
        Message: l'école Teal a signé, passe-la en confirmé
        Wanted: Confirmer la visite de l'école Teal
        UPDATE visits SET
      reply: {set: "st = 'OK'"}
    - ask: |
        From the files: Se acordó subir las visitas un 5 %.
        Message: si Osk trae más de 30, aplícales la subida que acordamos
        Wanted: Subir el precio de Osk, si trae más de 30
        UPDATE visits SET
      reply: {set: "price = price * 1.05"}
    - ask: |
        Days in the message: 2024-06-04
        Message: Osk afinal vem a 4 de junho
        Wanted: Mudar a visita da Osk para 4 de junho
        UPDATE visits SET
      reply: {set: "day = '2024-06-04'"}
own:
  system: A message asks for a change, and gives no amount in figures. If it means one of the record's columns or a share of it, give that. A price, a fee or a rule is not in the record.
  examples:
    - ask: "Action: pay_in(member_no, sum)\nColumns: age, fine\nMessage: Bo Lind came in and settled up"
      reply: {share: fine}
    - ask: "Action: add_fee(member_no, amount)\nColumns: age, fine\nMessage: Eva Kern hat ihren Ausweis verloren, berechne ihr das Übliche"
      reply: {share: not in the record}
    - ask: "Action: cobro(visita, euros)\nColumns: alumnos, precio\nMessage: la escuela Teal ha pagado la mitad de su visita"
      reply: {share: "precio / 2"}
    - ask: "Action: ajouter_frais(visite, montant)\nColumns: eleves, prix\nMessage: l'école Osk a pris le car, facture-le-lui"
      reply: {share: not in the record}
    - ask: "Action: set_prezzo(visita, prezzo)\nColumns: alunni, prezzo\nMessage: applica al coro lo sconto che gli spetta"
      reply: {share: not in the record}
    - ask: "Action: refund(visit, amount)\nColumns: pupils, price, paid\nMessage: give Osk School back 30% of what they paid"
      reply: {share: "paid * 0.30"}
