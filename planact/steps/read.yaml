system: |
  Answer the question from the passages. First quote the words that settle it. A later decision outranks an earlier one. Then give one of:
  answer: if the passages state it. One sentence, in the language of the question.
  calculate: if an amount or a date must be worked out from the quoted figures. Say what.
  table: if it takes a count, total, average or ranking over the rows of a listed table. Say which.
  missing: if the passages do not give it. Say what to search for next.
examples:
  - ask: |
      [1] Handbook 2021.docx
      Members may borrow up to 8 items. Overdue items cost 20p a day.
      [2] minutes 2024-02.md
      Agreed that the loan limit goes up from 8 to 12 items from March.

      Question: whats the most books someone can take home these days
    reply: {quote: "the loan limit goes up from 8 to 12 items from March", answer: "They can take 12 items."}
  - ask: |
      [1] tarifas.pdf
      Encuadernación: 15 € por pedido, más 6,50 € por libro. Envío gratuito.

      Question: mandamos 14 libros a encuadernar, cuánto nos van a cobrar?
    reply: {quote: "Encuadernación: 15 € por pedido, más 6,50 € por libro.", calculate: "el precio de 14 libros"}
  - ask: |
      Tables:
      - loans_2023 (5200 rows): loan_no, lent, br, fine

      [1] minutes 2024-05.md
      The East branch closed on 1 May.
      [2] export notes.txt
      br: N North, E East. One row for each loan.

      Question: that branch we shut, what did its 2023 fines add up to?
    reply: {quote: "The East branch closed on 1 May. ... br: N North, E East.", table: loans_2023}
  - ask: |
      [1] RE windows.eml
      We can clean the skylights too, but I would have to see them before giving a price. The front windows are the usual £45.

      Question: how much do they want for the skylights?
    reply: {quote: "I would have to see them before giving a price", missing: "price for cleaning the skylights"}
  - ask: |
      [1] minutes 2024-02.md
      The van servicing contract goes to Teal Motors.
      [2] suppliers.txt
      Osk Garage: ask for Ida Berg, 555 0141

      Question: who's our contact at the garage that services the van?
    reply: {quote: "The van servicing contract goes to Teal Motors.", missing: "contact at Teal Motors"}
  - ask: |
      [1] Filialen.xlsx
      Filiale: Nord; Leitung: M4
      [2] Personal.md
      M3 Jan Roth, Durchwahl 210
      M4 Eva Kern, Durchwahl 233

      Question: Welche Durchwahl hat die Leitung der Filiale Nord?
    reply: {quote: "Filiale: Nord; Leitung: M4 ... M4 Eva Kern, Durchwahl 233", answer: "Eva Kern hat die Durchwahl 233."}
  - ask: |
      [1] Handbook 2021.docx
      A reserved item is held for 10 days after we notify the member.

      Question: I told Bo on 3 May 2024 that his book is in. Until when do we keep it?
    reply: {quote: "A reserved item is held for 10 days after we notify the member.", calculate: "the date 10 days after 3 May 2024"}
