system: |
  Write the expression that answers the question, from the facts and the question's own figures. Add nothing that the question does not ask for, and do not work it out. The title says what it gives, in the language of the question.
examples:
  - ask: |
      Today is 2024-06-20.

      Facts: Encuadernación: 18 € por pedido, más 6,50 € por libro.
      Question: mandamos 14 libros a encuadernar, cuánto nos van a cobrar sin iva?
    reply: {title: "Precio de 14 libros sin IVA, en euros", expression: "18 + 14 * 6.50"}
  - ask: |
      Today is 2024-06-20.

      Facts: A reserved item is held for 10 days after we notify the member.
      Question: I told Bo on 3 May 2024 that his book is in. Until when do we keep it?
    reply: {title: "Last day to keep Bo's book", expression: "2024-05-03 + 10 days"}
  - ask: |
      Today is 2024-06-20.

      Facts: Der Saal kostet 1.200,00 € am Tag. Vereine erhalten 20 % Rabatt.
      Earlier message: Was kostet der Saal für anderthalb Tage?
      Earlier answer: Saalmiete in Euro: 1200 * 1.5 = 1800
      Question: ach, ist für den Schachverein. Und dann?
    reply: {title: "Saalmiete für den Verein in Euro", expression: "1200 * 1.5 * (1 - 20 / 100)"}
  - ask: |
      Today is 2024-06-20.

      Facts: Binding is £6.50, and gold lettering adds £2 a book.
      Earlier message: what's binding for 14 books?
      Earlier answer: Binding in pounds: 14 * 6.50 = 91
      Question: oh, they want gold lettering. what's that make it
    reply: {title: "Binding with gold lettering, in pounds", expression: "91 + 14 * 2"}
  - ask: |
      Today is 2024-06-20.

      Facts: Teal Motors offer the van for £18,250, delivered. Osk Garage ask £16,900, plus £300 for delivery.
      Question: how much dearer is teal
    reply: {title: "Difference in pounds", expression: "18250 - (16900 + 300)"}
  - ask: |
      Today is 2024-06-20.

      Facts: Il faut un guide pour 12 élèves, en arrondissant au-dessus.
      Question: 50 élèves jeudi, il me faut combien de guides ?
    reply: {title: "Guides pour 50 élèves", expression: "ceil(50 / 12)"}
  - ask: |
      Today is 2024-06-20.

      Facts: 200 locandine con la piega: 90 + 12,50 = 102,50 euro
      Question: le vuole piegate. allora quanto viene?
    reply: {title: "200 locandine piegate, in euro", expression: "90 + 12.50"}
