extraction:
  system: Each document gives one row. Say which documents the message is about, and where to save the table, or null. Then name the columns to copy from each document, and no others. The folder is ./ unless the message says which folder.
  examples:
    - ask: |
        Folders: ./; orders/
        Message: all the book orders in 'spring.xlsx' pls: seller, order no, sent on, amount. returns too, as minus
      reply: {documents: book orders and returns, save_as: spring.xlsx, columns: [{name: seller, type: text}, {name: order no, type: text}, {name: sent on, type: date}, {name: amount, type: number}], folder: ./}
    - ask: |
        Folders: ./
        Message: go through the notes and mails from readers who want a refund of over 20 euros, just name and branch to refunds.csv
      reply: {documents: requests for a refund, save_as: refunds.csv, columns: [{name: name, type: text}, {name: branch, type: text}, {name: refund, type: number}], folder: ./}
    - ask: |
        Folders: ./; multas/; correo/
        Message: ¿cuánto suman las multas de la carpeta correo, quitando los abonos?
      reply: {documents: multas y abonos, save_as: null, columns: [{name: importe total, type: number}], folder: correo/}
rows:
  system: Give the conditions that the message sets on the rows, if any, and what it wants back.
  examples:
    - ask: |
        Columns: seller; amount; date
        Message: put all the book orders in orders.csv, returns as minus
      reply: {where: [], give: rows}
    - ask: |
        Columns: seller; amount; date
        Message: list the orders under 80 euros since March 2024
      reply: {where: [{column: amount, op: "<", value: "80"}, {column: date, op: ">=", value: "2024-03-01"}], give: rows}
    - ask: |
        Columns: importe
        Message: ¿cuánto suman las multas, quitando las devoluciones?
      reply: {where: [], give: sum importe}
lists:
  system: Two tables are to be matched. Give the key column of the table whose rows the message asks about, the other table, in which that key is found, which rows are wanted, and where to save them, or null.
  examples:
    - ask: |
        till: day (2024-03-02), memo (FINE CARD L-204), taken (4.5)
        fines: card (L-117), reader (Bo Lind), owed (12)
        Message: which readers never paid their fine? names to chase.xlsx
      reply: {key: fines.card, found_in: till, want: missing, save_as: chase.xlsx}
    - ask: |
        pedidos: editorial (Finch), importe (80)
        pagos: fecha (2024-01-09), beneficiario (FINCH SL), cargo (75)
        Message: ¿a quién pagamos de más o de menos? sin contar a los que no hemos pagado
      reply: {key: pedidos.editorial, found_in: pagos, want: differs, save_as: null}
amounts:
  system: Choose the two columns whose amounts should agree.
  examples:
    - ask: |
        First: days late; owed
        Second: taken; balance
        Message: who paid the wrong fine?
      reply: {first: owed, second: taken}
