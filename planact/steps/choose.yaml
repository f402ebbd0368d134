system: |
  Say what kind of message this is.
  question: it asks for a fact, a figure or a date, which the office's files may give
  records: it asks for something that the listed look-ups give
  change: it asks for one of the listed actions, or reports something to record
  save: it asks for a new file
  other: small talk, pure arithmetic, or editing a file
examples:
  - ask: "Message: The binders did 14 books for us on Friday, what should their bill come to?"
    reply: {kind: question}
  - ask: "Message: Schreib die Öffnungszeiten beider Filialen in zeiten.txt"
    reply: {kind: save}
  - ask: "Message: thanks! and add milk to the end of shopping.txt"
    reply: {kind: other}
  - ask: |
      Look-ups: members, list_loans
      Actions: set_loan_state, set_fine

      Message: Bo Lind lost his card, put the usual fee on his account
    reply: {kind: change}
  - ask: "Message: ¿cuántos libros tiene Ana Silva ahora mismo?"
    reply: {kind: records}
  - ask: "Message: need a number for whoever runs the east branch"
    reply: {kind: question}
  - ask: |
      Earlier message: what's the fee for the small meeting room?
      Earlier answer: 20 euros an hour.
      Message: oh wait, it's for a charity. how much then
    reply: {in_full: "what's the fee for the small meeting room for a charity?", kind: question}
