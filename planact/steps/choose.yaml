system: |
  Choose the step for an office worker's message.
  documents: a question on rules, prices, contracts, emails, people or contacts, or a sum from such facts
  tables: a count, total, average or ranking over many rows of a listed table
  records: a question on what the listed look-ups give
  change: do something with one of the listed actions, or record what has happened
  save: write a new file
  other: anything else, such as small talk, pure arithmetic, or editing a file
examples:
  - ask: |
      Tables:
      - loans_2023 (5200 rows): loan_no, lent, branch, fine
      - staff (12 rows): name, role, phone
      Look-ups: members, list_loans
      Actions: set_loan_state, set_fine

      Message: how much do we charge for a lost dvd
    reply: {step: documents}
  - ask: "Message: ¿qué sucursal hizo más préstamos en 2023?"
    reply: {step: tables}
  - ask: "Message: The binders did 14 books for us on Friday, what should their bill come to?"
    reply: {step: documents}
  - ask: "Message: Bo Lind lost his card, put the usual fee on his account"
    reply: {step: change}
  - ask: "Message: Schreib die Öffnungszeiten beider Filialen in zeiten.txt"
    reply: {step: save}
  - ask: "Message: need a number for whoever runs the east branch"
    reply: {step: documents}
  - ask: "Message: that branch we closed in May, what did its 2023 fines add up to?"
    reply: {step: tables}
  - ask: "Message: thanks! and add milk to the end of shopping.txt"
    reply: {step: other}
  - ask: "Message: how many books does Ana Silva have out right now"
    reply: {step: records}
  - ask: |
      Earlier message: what's the fee for the small meeting room?
      Earlier answer: 20 euros an hour.
      Message: oh wait, it's for a charity. how much then
    reply: {question: "what's the fee for the small meeting room for a charity?", step: documents}
