kind:
  system: |
    Say what kind of message this is.
    question: it asks for a fact, a price, a name, a figure or a date
    records: it asks for a count, a total or a value that the listed look-ups give
    change: it asks to change, book, charge or cancel something, or reports something to record
    save: it asks to write something in a file
    export: it asks to pick or total some of our records, and put them in a spreadsheet
    other: a greeting, thanks, something to remember, or editing a file
  examples:
    - ask: "Message: el viernes nos encuadernaron 14 libros, en cuánto se nos queda sin iva"
      reply: {kind: question}
    - ask: "Message: Bin morgen weg. Leg Eva die Öffnungszeiten beider Filialen in zeiten.txt, danke"
      reply: {kind: save}
    - ask: "Message: thanks! and add milk to the end of the shopping list"
      reply: {kind: other}
    - ask: |
        Look-ups: members, list_loans
        Actions: set_loan_state, set_fine

        Message: Bo Lind lost his card, put the usual fee on his account
      reply: {kind: change}
    - ask: "Message: ¿cuántos libros tiene Ana Silva ahora mismo?"
      reply: {kind: records}
    - ask: "Message: o aquecimento pifou!! preciso do número de quem trata da caldeira"
      reply: {kind: question}
    - ask: "Message: metti a sistema l'aumento che abbiamo deciso in riunione"
      reply: {kind: change}
    - ask: |
        Earlier message: what's the small room for 2 hours?
        Earlier answer: 40 euros.
        Message: oh hang on, it's for a charity
      reply: {kind: question}
    - ask: "Message: I'm off tomorrow, stick the plumber's name and number in urgent.md for Jo"
      reply: {kind: save}
    - ask: "Message: which loans are overdue? reader and title, late.csv"
      reply: {kind: export}
    - ask: "Message: les amendes par agence, dans agences.xlsx"
      reply: {kind: export}
    - ask: "Message: ¡buenos días!"
      reply: {kind: other}
    - ask: "Message: Cale la visite de l'école Teal le jour prévu par le règlement, à 10h"
      reply: {kind: change}
    - ask: "Message: Der Steuerberater will die Summe aller Gebühren von 2023"
      reply: {kind: question}
follow-up:
  system: Say in English what the last message asks, as one question that stands by itself. Keep each name and figure that still applies.
  examples:
    - ask: |
        Earlier message: quanto costa la sala piccola per 2 ore?
        Earlier answer: 40 euro.
        Message: ah aspetta, è per un'associazione. e allora?
      reply: {question: "What does the small room cost for 2 hours, for an association?"}
    - ask: |
        Earlier message: Was kostet eine Führung mit Workshop?
        Earlier answer: 60 + 25 = 85
        Message: und für 3 Klassen?
      reply: {question: "What do 3 tours with a workshop cost?"}
    - ask: |
        Earlier message: ¿quién lleva la sucursal norte?
        Earlier answer: Eva Kern.
        Message: vale. ¿y a qué hora abrimos los sábados?
      reply: {question: "When do we open on Saturdays?"}
