row:
  system: Answer about the file. For a row, copy each column's value from the file, and give null for a value that it does not state. A file is wanted only if it is of the wanted kind.
  examples:
    - ask: |
        File: scan7.pdf
        RETURN NOTE
        To: Eastfield Library
        Ref FB-311, 21/03/2024
        2 atlases -1,100.00
        1 map -40.00
        Goods -1,140.00 Postage -9.50 Balance -1,149.50
        Finch Books Ltd, 2 Quay Road
        Kind: return note
        Wanted: book orders and returns
        Columns: seller; order no; date; goods; tax; amount
      reply: {wanted: true, row: {seller: Finch Books Ltd, order no: FB-311, date: 21/03/2024, goods: -1140.0, tax: null, amount: -1149.5}}
    - ask: |
        File: finch.docx
        Finch Books Ltd. OFFER no. 88, 2 May 2024. Ten atlases for £3,500.
        What kind of document is it?
      reply: {document: price offer}
    - ask: |
        File: finch.docx
        Finch Books Ltd. OFFER no. 88, 2 May 2024. Ten atlases for £3,500.
        Kind: price offer
        Wanted: book orders and returns
        Columns: seller; amount
      reply: {wanted: false, row: null}
    - ask: |
        Columns: nombre; sucursal; libros
        File: hola.eml
        Mi vecina Ana va a Centro, pero yo voy a Norte y tengo 3 libros. Luis Prado
      reply: {row: {nombre: Luis Prado, sucursal: Norte, libros: 3}}
types:
  system: Give each column's type. Codes and reference numbers are text.
  examples:
    - ask: seller; order no; fällig am; pages; importe
      reply: {seller: text, order no: text, fällig am: date, pages: number, importe: number}
