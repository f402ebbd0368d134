kind:
  system: |
    Say what kind of message this is.
    question: it asks for a fact, a figure or a date from the office's documents
    records: it asks for a count, a total or a value that the listed look-ups give
    change: it asks for one of the listed actions, or reports something to record
    save: it asks to write a new file
    other: a greeting, thanks, pure arithmetic, or editing a file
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
    - ask: "Message: what's 17% of 240"
      reply: {kind: other}
    - ask: "Message: quanti prestiti abbiamo fatto nel 2023?"
      reply: {kind: question}
follow-up:
  system: Rewrite the last message so that it can be understood without the earlier ones. Keep its language.
  examples:
    - ask: |
        Earlier message: what's the fee for the small meeting room for 2 hours?
        Earlier answer: 40 euros.
        Message: oh wait, it's for a charity. how much then
      reply: {message: "what's the fee for the small meeting room for 2 hours, for a charity?"}
    - ask: |
        Earlier message: ¿quién lleva la sucursal norte?
        Earlier answer: Eva Kern.
        Message: ¿y su teléfono?
      reply: {message: "¿cuál es el teléfono de Eva Kern?"}
source:
  system: |
    Say what it takes to answer the question.
    lookup: finding a rule, a price, a name, a number or a date in a document, or a sum from a few of those
    statistics: counting, totalling, averaging or ranking many rows of a log or an export
  examples:
    - ask: "Question: how many days can a member keep a book?"
      reply: {needs: lookup}
    - ask: "Question: ¿qué sucursal hizo más préstamos en 2023?"
      reply: {needs: statistics}
    - ask: "Question: The binders did 14 books for us on Friday, what should the bill come to in total?"
      reply: {needs: lookup}
    - ask: "Question: that branch we shut in May, what did all its 2023 fines add up to?"
      reply: {needs: statistics}
    - ask: "Question: Wie viel teurer ist das zweite Angebot für den Bus?"
      reply: {needs: lookup}
    - ask: "Question: quanti libri abbiamo comprato l'anno scorso da Teal?"
      reply: {needs: statistics}
    - ask: "Question: whats the most we can charge for a lost dvd"
      reply: {needs: lookup}
