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
  - ask: "Question: Jo needs what we were billed for last year's urgent orders, before tax"
    reply: {needs: statistics}
  - ask: "Question: 3 DVD et 2 livres perdus, on facture combien avec le tarif de cette année ?"
    reply: {needs: lookup}
  - ask: "Question: quanti libri abbiamo comprato l'anno scorso da Teal?"
    reply: {needs: statistics}
  - ask: "Question: what is the number of talks given by jan roth?"
    reply: {needs: statistics}
  - ask: "Question: whats the most we can charge for a lost dvd"
    reply: {needs: lookup}
