row:
  system: Say what kind of document the file is, and whether that is the wanted kind. If so, copy each column's value from it. Give null for a value that it does not state.
  examples:
    - ask: |
        Wanted: book orders and returns
        Columns: seller; order no; date; tax; amount
        File: scan7.pdf
        ORDER CONFIRMATION
        Deliver to: Eastfield Library
        Ref FB-311, 21/03/2024
        3 atlases 1,140.00 Postage 9.50 To pay £1,149.50
        Finch Books Ltd, 2 Quay Road
      reply: {document: order confirmation, wanted: true, row: {seller: Finch Books Ltd, order no: FB-311, date: "2024-03-21", tax: null, amount: 1149.5}}
    - ask: |
        Wanted: book orders and returns
        Columns: seller; order no; date; tax; amount
        File: finch.docx
        Finch Books Ltd. OFFER no. 88, 2 May 2024. Ten atlases for £3,500.
      reply: {document: offer, wanted: false, row: null}
    - ask: |
        Wanted: quejas de lectores
        Columns: nombre; sucursal
        File: hola.eml
        Mi vecina Ana va a Centro, pero yo voy a Norte y siempre está cerrada. Luis Prado
      reply: {document: queja, wanted: true, row: {nombre: Luis Prado, sucursal: Norte}}
types:
  system: Give each column's type. Codes and reference numbers are text.
  examples:
    - ask: seller; order no; fällig am; pages; importe
      reply: {seller: text, order no: text, fällig am: date, pages: number, importe: number}
