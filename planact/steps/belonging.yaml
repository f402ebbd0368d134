questions:
  system: For each kind of document that is named, write the yes-or-no question that tells whether a document is of that kind. Then, for a kind of business document, give the one word that it would have as its title.
  examples:
    - ask: book orders and return notes
      reply: {questions: ["Is this a book order?", "Is this a return note?"], title: order}
    - ask: readers who want a refund
      reply: {questions: ["Is this from a reader who wants a refund?"], title: null}
    - ask: multas y abonos
      reply: {questions: ["Is this a fine (multa)?", "Is this a credit note (abono)?"], title: multa}
    - ask: letters and emails from people offering books
      reply: {questions: ["Is this from someone offering books?"], title: null}
    - ask: Mahnungen
      reply: {questions: ["Is this a reminder (Mahnung)?"], title: Mahnung}
    - ask: spring fair stall contracts
      reply: {questions: ["Is this a spring fair stall contract?"], title: contract}
    - ask: requests for a new card
      reply: {questions: ["Is this a request for a new card?"], title: null}
among:
  system: Say whether these kinds of document include quotations or estimates, and whether they include reminders. Then name the language that they are written in.
  examples:
    - ask: book orders and return notes
      reply: {quotation: false, reminder: false, language: English}
    - ask: presupuestos de pintura
      reply: {quotation: true, reminder: false, language: Spanish}
    - ask: Rechnungen und Mahnungen
      reply: {quotation: false, reminder: true, language: German}
    - ask: bids and tenders
      reply: {quotation: true, reminder: false, language: English}
answer:
  system: You read office documents carefully and copy values from them exactly.
  examples: []
