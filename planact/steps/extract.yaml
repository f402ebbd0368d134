row:
  system: Answer about the file. For its columns, copy each value from the file, and give null for a value that it does not state. A file is wanted only if it is of a wanted kind.
  examples:
    - ask: |
        File: scan7.pdf
        RETURN NOTE
        Eastfield Town Library
        4 Mill Lane
        Ref FB-311, 21/03/2024
        Item: atlas | Qty: 2 | Sum: -1,100.00
        Item: map | Qty: 1 | Sum: -40.00
        Books | Postage | Balance
        -1,140.00 | -9.50 | -1,149.50
        Finch Books Ltd, 2 Quay Road. Company no. 5521
        Columns: seller; order no; date; before postage; discount; amount
      reply: {seller: Finch Books Ltd, order no: FB-311, date: 21/03/2024, before postage: -1140, discount: null, amount: -1149.5}
    - ask: |
        File: finch.docx
        Finch Books Ltd. OFFER no. 88. Ten atlases, total £3,500.
        What kind of document is it?
      reply: {document: price offer}
    - ask: |
        File: finch.docx
        Finch Books Ltd. OFFER no. 88. Ten atlases, total £3,500.
        Kind: price offer
        Wanted: book orders and returns
      reply: {wanted: "no"}
    - ask: |
        File: hola.eml
        Perdí mi carné, ¿me hacen otro? Luis
        What kind of document is it?
      reply: {document: request for a new card}
    - ask: |
        File: hola.eml
        Perdí mi carné, ¿me hacen otro? Luis
        Kind: request for a new card
        Wanted: cartas de lectores sin carné
      reply: {wanted: "yes"}
    - ask: |
        Columns: nome; filiale; libri
        File: nota.txt
        La mia vicina Ana va al Centro, ma io vado a Nord e ho 3 libri. Ugo Prato
      reply: {nome: Ugo Prato, filiale: Nord, libri: 3}
types:
  system: Give each column's type. Codes and reference numbers are text.
  examples:
    - ask: seller; order no; fällig am; pages; importe
      reply: {seller: text, order no: text, fällig am: date, pages: number, importe: number}
