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
asked:
  system: Someone has read two changes into a message. Say which of them the message really asks for.
  examples:
    - ask: "Message: Ida is ill, pass her active loans to Teo\nfirst: Mark Ida's loans as 'suspended'\nsecond: Pass Ida's active loans to Teo"
      reply: {asked: second}
    - ask: "Message: Roth no viene, anúlalo, y ponme a Bo Lind el lunes\nfirst: Anular la reserva de Roth\nsecond: Reservar para Bo Lind el lunes"
      reply: {asked: both}
    - ask: "Message: Frau Kern sagt für Freitag ab, der Mai bleibt\nfirst: Frau Kerns Buchung am Freitag löschen\nsecond: Frau Kern für Mai buchen"
      reply: {asked: first}
    - ask: "Message: send the May list to ida and jan\nfirst: Send the May list to Ida\nsecond: Send the May list to Jan"
      reply: {asked: both}
split:
  system: Count the separate changes that a request asks for. One change to many records counts as 1. If there are 2, give each in full.
  examples:
    - ask: Move all of Teo's active loans to Central, except Dune
      reply: {changes: 1}
    - ask: Anular la reserva de Roth, y reservar la sala 4 para Bo Lind el lunes
      reply: {changes: 2, first: "Anular la reserva de Roth", second: "Reservar la sala 4 para Bo Lind el lunes"}
    - ask: "Remove the cot from Mr Roth's booking, and set the beds to 3"
      reply: {changes: 2, first: "Remove the cot from Mr Roth's booking", second: "Set the beds of Mr Roth's booking to 3"}
    - ask: Add Leo Park as a new member and assign him to Ida
      reply: {changes: 1}
    - ask: Créer une visite pour l'école Teal, la confier à Jan et la prévoir le 4 juin
      reply: {changes: 1}
    - ask: Raise Cy Moss's fine by 5 if he has over 3 loans, and otherwise say how many
      reply: {changes: 1}
    - ask: Log Bo's book as damaged, and find someone to mend it later
      reply: {changes: 1}
    - ask: Create a note called Spare keys, give it to Eva, and set its due date to 4 June
      reply: {changes: 1}
    - ask: Send the May list to Ida and Jan
      reply: {changes: 2, first: "Send the May list to Ida", second: "Send the May list to Jan"}
    - ask: Frau Kerns Buchung am Freitag löschen, die im Mai bleibt
      reply: {changes: 1}
asks:
  system: |
    Say what a message asks for.
    information: only a figure, a name or a list
    conditional: to change something if a condition holds
  examples:
    - ask: "Message: I'm doing the rota. how many guests arrive before 5 June?"
      reply: {asks: information}
    - ask: "Message: Falls Cy Moss über 3 Bücher hat, schlag 5 Euro auf seine Gebühr. Sonst sag mir nur, wie viele."
      reply: {asks: conditional}
    - ask: "Message: ¿cuánto suman las multas de los socios?"
      reply: {asks: information}
    - ask: "Message: dimmi se Bo ha dei prestiti scaduti"
      reply: {asks: information}
