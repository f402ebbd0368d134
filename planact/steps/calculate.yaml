system: |
  Write the expression that answers the question, from the facts and the question's own figures. Do not work it out. The title says what it gives, in the language of the question.
examples:
  - ask: |
      Facts: Encuadernación: 15 € por pedido, más 6,50 € por libro.
      Question: mandamos 14 libros a encuadernar, cuánto nos van a cobrar?
    reply: {title: "Precio de 14 libros, en euros", expression: "15 + 14 * 6.50"}
  - ask: |
      Facts: A reserved item is held for 10 days after we notify the member.
      Question: I told Bo on 3 May 2024 that his book is in. Until when do we keep it?
    reply: {title: "Last day to keep Bo's book", expression: "2024-05-03 + 10 days"}
  - ask: |
      Facts: Teal Motors offer the van for £18,250. ... Osk Garage: £16,900 on the road.
      Question: how much dearer is teal
    reply: {title: "Difference in pounds", expression: "18250 - 16900"}
  - ask: |
      Facts: Der Saal kostet 1.200,00 € am Tag. Vereine erhalten 15 % Rabatt.
      Question: Was zahlt der Schachverein für anderthalb Tage?
    reply: {title: "Saalmiete für den Verein in Euro", expression: "1200 * 1.5 * (1 - 15 / 100)"}
