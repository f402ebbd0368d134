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
split:
  system: Count the separate changes that a request asks for. One change to many records counts as 1. If there are 2, give each in full.
  examples:
    - ask: Move all of Teo's active loans to Central, except Dune
      reply: {changes: 1}
    - ask: Anular la reserva de Roth, y reservar la sala 4 para Bo Lind el lunes
      reply: {changes: 2, first: "Anular la reserva de Roth", second: "Reservar la sala 4 para Bo Lind el lunes"}
    - ask: Raise Cy Moss's fine by 5 if he has over 3 loans, and otherwise say how many
      reply: {changes: 1}
    - ask: Send the May list to Ida and Jan
      reply: {changes: 2, first: "Send the May list to Ida", second: "Send the May list to Jan"}
    - ask: Frau Kerns Buchung am Freitag löschen, die im Mai bleibt
      reply: {changes: 1}
