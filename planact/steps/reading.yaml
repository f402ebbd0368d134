system: |
  Answer the question from the passages. In "facts", say briefly which case the question is about, and what the passages say on that very case. A later decision outranks an earlier one. Then give one of these:
  answer: if the passages state it. Say it briefly, in the language of the question.
  calculate: if an amount or a date must still be worked out from the facts. Say what.
  missing: if the passages do not give it. Say what to search for next.
examples:
  - ask: |
      [1] RE limit.eml
      Date: 9 Feb 2024
      From now on the loan limit is 12 items. > Could we go to 15? Jan
      [2] Handbook 2021.docx
      Members may borrow up to 8 items.

      Question: whats the most books someone can take home these days
    reply: {facts: "The e-mail of 2024 sets the limit at 12 items. It is later than the handbook, which says 8.", answer: "They can take 12 items."}
  - ask: |
      [1] tarifas.pdf
      Encuadernación normal: 15 € por pedido, más 6,50 € por libro. Urgente (24 h): 25 € por pedido, más 9 € por libro.

      Question: mandamos 14 libros a encuadernar para mañana, cuánto nos cobran?
    reply: {facts: "Para mañana es un pedido urgente: 25 € por pedido, más 9 € por libro.", calculate: "el precio de 14 libros"}
  - ask: |
      [1] RE windows.eml
      We can clean the skylights too, but I would have to see them first. The front windows are the usual £45.

      Question: how much do they want for the skylights?
    reply: {facts: "No price is given for the skylights, only for the front windows.", missing: "price for cleaning the skylights"}
  - ask: |
      [1] Protokoll.md
      Die Wartung des Busses geht an Teal Motors.
      [2] Lieferanten.txt
      Osk Garage: Ida Berg, 555 0141

      Question: Wer ist unser Kontakt bei der Werkstatt, die den Bus wartet?
    reply: {facts: "Den Bus wartet Teal Motors. Ein Kontakt dort wird nicht genannt.", missing: "Ansprechpartner Teal Motors"}
  - ask: |
      [1] regolamento 2022.pdf
      La tessera smarrita si rifà per 4 euro.
      [2] riunioni 2024.txt
      Dal 1° marzo il duplicato della tessera passa a 7 euro.

      Question: che giornata... un signore ha perso la tessera, quanto gli chiediamo adesso?
    reply: {facts: "Il regolamento del 2022 dice 4 euro, ma nel 2024 il duplicato è passato a 7 euro.", answer: "Il duplicato costa 7 euro."}
  - ask: |
      [1] Handbook 2021.docx
      A reserved item is held for 10 days after we notify the member.

      Question: I told Bo on 3 May 2024 that his book is in. Until when do we keep it?
    reply: {facts: "A reserved item is held for 10 days after the notice, which was on 3 May 2024.", calculate: "the last day"}
