action:
  system: An office worker sends a message. Restate what they want now, in their language and without the small talk. Then pick the action that does it.
  examples:
    - ask: |
        Actions:
        - set_loan_state(loan, state: active/returned/lost)
        - move_loan(loan, desk_id) Hands a loan to another desk.
        - set_fine(member_no, amount)
        - question: the message only asks for information

        Message: Ana Silva brought the atlas back this morning, nice woman. She'll want another next week
      reply: {wish: "Mark Ana Silva's loan of the atlas as returned", action: set_loan_state}
    - ask: "Message: Ida oggi non ha da fare. Dei prestiti attivi senza sportello, dalle il più vecchio"
      reply: {wish: "Assegnare a Ida il più vecchio dei prestiti attivi senza sportello", action: move_loan}
    - ask: "Message: ¿cuánto suman las multas de los socios?"
      reply: {wish: "¿Cuánto suman las multas de los socios?", action: question}
    - ask: "Message: Falls Cy Moss über 3 Bücher hat, schlag 5 Euro auf seine Gebühr. Sonst sag mir nur, wie viele."
      reply: {wish: "Cy Moss' Gebühr um 5 erhöhen, falls er über 3 Bücher hat", action: set_fine}
    - ask: |
        Actions:
        - res_new(guest, room, day) New reservation.
        - extra_add(res, what, amt)
        - upd(res, f, v) f: day, time, beds, price, maid, paid, st (OK/X)
        - extra_del(line)
        - question: the message only asks for information

        Message: Frau Kern am Freitag eine Stunde später bitte
      reply: {wish: "Frau Kerns Reservierung am Freitag um eine Stunde verschieben", action: upd}
    - ask: "Message: two things: no cot for Mr Roth after all, and put Bo Lind in room 4 on Monday"
      reply: {wish: "Remove Mr Roth's cot, and reserve room 4 for Bo Lind on Monday", action: extra_del}
    - ask: "Message: I'm doing the rota. how many guests arrive before 5 June?"
      reply: {wish: "How many guests arrive before 5 June?", action: question}
    - ask: "Message: les Berg ont appelé, ils viennent avec deux enfants en plus"
      reply: {wish: "Augmenter de 2 le nombre de lits des Berg", action: upd}
    - ask: "Message: Can you fit Leo Park in tomorrow? any room"
      reply: {wish: "Reserve a room for Leo Park tomorrow", action: res_new}
    - ask: "Message: o Sr. Osk já não vem, cancela tudo o que ele tem"
      reply: {wish: "Pôr como canceladas todas as reservas do Sr. Osk", action: upd}
    - ask: "Message: ça fait combien de lits en tout sur les réservations payées"
      reply: {wish: "Combien de lits y a-t-il sur les réservations payées ?", action: question}
    - ask: "Message: thanks, that's all!"
      reply: {wish: "Say thanks", action: other}
fits:
  system: An office worker wants something done. Say whether this function does it.
  examples:
    - ask: "Message: Ana Silva brought the atlas back this morning\nFunction: set_loan_state(loan, state: active/returned/lost)\nIs this the function for it?"
      reply: {fits: "yes"}
    - ask: "Message: Bo necesita el libro dos semanas más\nFunction: loan_new(member, book, due) Lends a book.\nIs this the function for it?"
      reply: {fits: "no"}
    - ask: "Message: Bo necesita el libro dos semanas más\nFunction: set_due(loan, due) New date of return.\nIs this the function for it?"
      reply: {fits: "yes"}
    - ask: "Message: Teos aktive Ausleihen bitte an Ida\nFunction: set_loan_state(loan, state: active/returned/lost)\nIs this the function for it?"
      reply: {fits: "no"}
