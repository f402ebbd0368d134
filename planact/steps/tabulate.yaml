pile:
  system: Say what the message asks about, in its words. Then say whether it needs every document of that kind to be read, such as all the bills, receipts or forms.
  examples:
    - ask: "Message: what do the book orders come to with postage, less the returns?"
      reply: {about: book orders, every_document: "yes"}
    - ask: "Message: what's the total on the bill from Finch?"
      reply: {about: the bill from Finch, every_document: "no"}
    - ask: "Message: list who has written in to complain, name and date"
      reply: {about: letters of complaint, every_document: "yes"}
    - ask: "Message: ¿cuántos préstamos hicimos en 2023?"
      reply: {about: préstamos, every_document: "no"}
    - ask: "Message: quanto fanno in tutto gli scontrini?"
      reply: {about: scontrini, every_document: "yes"}
    - ask: "Message: how much is the discount on all the binders' bills together"
      reply: {about: binders' bills, every_document: "yes"}
    - ask: "Message: Was haben wir letztes Jahr für Strom ausgegeben?"
      reply: {about: Strom, every_document: "no"}
table:
  system: Say whether this table is the list of what is wanted.
  examples:
    - ask: "Table: fines 2024 (card, reader, owed)\nWanted: readers with a fine"
      reply: {same: "yes"}
    - ask: "Table: banca (data, causale, importo)\nWanted: scontrini"
      reply: {same: "no"}
    - ask: "Table: export 03 (fecha, concepto, cargo, saldo)\nWanted: extracto del banco"
      reply: {same: "yes"}
    - ask: "Table: Lieferanten (Firma, Telefon)\nWanted: Lieferscheine"
      reply: {same: "no"}
    - ask: "Table: liste (nom, équipe, tél)\nWanted: bénévoles"
      reply: {same: "yes"}
    - ask: "Table: account q1 (date, payee, amount)\nWanted: publishers' bills"
      reply: {same: "no"}
extraction:
  system: Each document gives one row. Name each kind of document that counts by what it is for, even one that is to be taken off, and where to save the table, or null. Then name the columns to copy from each document, in the message's language and with spaces between words, and no others. A reference or telephone number is a code, and a count is a whole number. The folder is ./ unless the message says which folder.
  examples:
    - ask: |
        Folders: ./; orders/
        Message: all the book orders in 'spring.xlsx' pls: seller, order no, sent on, copies, amount. returns too, as minus
      reply: {documents: book orders and returns, save_as: spring.xlsx, columns: [{name: seller, type: text}, {name: order no, type: code}, {name: sent on, type: date}, {name: copies, type: count}, {name: amount, type: number}], folder: ./}
    - ask: |
        Folders: ./
        Message: go through the notes and mails from readers who want a refund of over 20 euros, just name and branch to refunds.csv
      reply: {documents: requests from readers who want a refund, save_as: refunds.csv, columns: [{name: name, type: text}, {name: branch, type: text}, {name: refund, type: number}], folder: ./}
    - ask: |
        Folders: ./
        Message: anyone who's got in touch wanting a desk - name, room and daily fee offered, start date. desks.xlsx
      reply: {documents: messages from people wanting a desk, save_as: desks.xlsx, columns: [{name: name, type: text}, {name: room, type: text}, {name: daily fee offered, type: number}, {name: start date, type: date}], folder: ./}
    - ask: |
        Folders: ./; multas/; correo/
        Message: ¿cuánto suman las multas de la carpeta correo, quitando los abonos?
      reply: {documents: multas y abonos, save_as: null, columns: [{name: importe total, type: number}], folder: correo/}
    - ask: |
        Folders: ./; courrier/
        Message: mets tous les bons libraires dans liste.csv : libraire, n°, net. le retour aussi, en moins
      reply: {documents: bons libraires et retours, save_as: liste.csv, columns: [{name: libraire, type: text}, {name: n°, type: code}, {name: net, type: number}], folder: ./}
    - ask: |
        Folders: ./; orders/
        Message: what did all the book orders cost with postage, once the return notes are taken off?
      reply: {documents: book orders and return notes, save_as: null, columns: [{name: total with postage, type: number}], folder: ./}
    - ask: |
        Folders: ./
        To be matched with pagos: fecha (2024-01-09), concepto (FINCH ALB 2231), cargo (75)
        Message: ¿qué albaranes no aparecen en los pagos? ponme proveedor e importe en deudas.xlsx
      reply: {documents: albaranes, save_as: deudas.xlsx, columns: [{name: proveedor, type: text}, {name: importe, type: number}, {name: número de albarán, type: code}], folder: ./}
kind:
  system: Give the kinds of document in the same words, without any condition on an amount, a date or a name.
  examples:
    - ask: book orders and returns under 80 euros
      reply: {documents: book orders and returns}
    - ask: multas de marzo con más de 3 avisos
      reply: {documents: multas}
    - ask: requests for a refund
      reply: {documents: requests for a refund}
    - ask: publishers' bills since 2023
      reply: {documents: publishers' bills}
rows:
  system: Give the conditions that the message sets on the rows, if any, and what it wants back. A condition may need a further column. The kind of document is no condition.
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
    - ask: |
        Columns: Titel; Verlag
        Message: die Bestellungen vom Juni mit mindestens 10 Exemplaren, nur Titel und Verlag
      reply: {where: [{column: Datum, op: month, value: "6"}, {column: Exemplare, op: ">=", value: "10"}], give: rows}
    - ask: |
        Columns: reader; card no; due
        Message: only the loans that fall due in October 2024: reader, card no and that date
      reply: {where: [{column: due, op: month, value: "2024-10"}], give: rows}
    - ask: |
        Columns: name; branch
        Message: who has written in to ask for a new card? name and branch in cards.csv
      reply: {where: [], give: rows}
match:
  system: |
    The message asks about the entries of one list. Say where to save them, or null. In the message's words, name that list, and the other list in which each entry is to be looked for. Then say which entries it wants.
    missing: those that are not in the other list
    differs: those that are there with another amount
    both: missing and differs, if it asks for both
    found: those that are there
    all: every entry
  examples:
    - ask: "Message: check the till roll, which readers on the fines list never paid? names to chase.xlsx"
      reply: {save_as: chase.xlsx, list: fines list, other: till roll, want: missing}
    - ask: "Message: chi degli iscritti è venuto alla gita? in gita.csv"
      reply: {save_as: gita.csv, list: iscritti, other: presenze alla gita, want: found}
    - ask: "Message: everyone on the fines list who has paid short or not at all, going by the till. owing.xlsx"
      reply: {save_as: owing.xlsx, list: fines list, other: till, want: both}
    - ask: "Message: compara el extracto con los albaranes, ¿cuáles pagamos de más o de menos? sin contar los que no hemos pagado"
      reply: {save_as: null, list: albaranes, other: extracto, want: differs}
    - ask: "Message: the overdue loans of the north branch, reader and title, into late.csv"
      reply: {save_as: late.csv, list: loans, other: null, want: all}
    - ask: "Message: welche Bücher aus dem Katalog wurden bei der Inventur nicht gescannt?"
      reply: {save_as: null, list: Katalog, other: Inventur, want: missing}
    - ask: "Message: vérifie les cotisations des adhérents sur le relevé, qui s'est trompé de montant ? ignore ceux qui n'ont rien versé. écarts.xlsx"
      reply: {save_as: écarts.xlsx, list: adhérents, other: relevé, want: differs}
side:
  system: Two tables are to be compared. Say from which of them the message wants rows listed.
  examples:
    - ask: "Tables: till roll (time, item, taken); fines (card, reader, owed)\nMessage: check the till roll, which readers never paid their fine? names to chase.xlsx"
      reply: {rows_from: fines}
    - ask: "Tables: banco (fecha, concepto, abono); socios (nº, nombre, cuota)\nMessage: ¿qué ingresos del banco no son de ningún socio?"
      reply: {rows_from: banco}
absent:
  system: The message asks for entries with a wrong amount. Say what it wants done with those that are absent, for which there is nothing at all.
  examples:
    - ask: "Message: who paid the wrong fine? skip anyone who hasn't paid at all"
      reply: {absent: leave out}
    - ask: "Message: quién ha pagado de menos o no ha pagado nada"
      reply: {absent: include}
    - ask: "Message: ordini consegnati con la quantità sbagliata, quelli mai arrivati non mi interessano"
      reply: {absent: leave out}
    - ask: "Message: welche Bücher fehlen ganz oder haben die falsche Stückzahl?"
      reply: {absent: include}
    - ask: "Message: qui a payé trop ou pas assez ?"
      reply: {absent: leave out}
amounts:
  system: Choose the two columns whose amounts should agree.
  examples:
    - ask: |
        First: days late; owed
        Second: taken; balance
        Message: who paid the wrong fine?
      reply: {first: owed, second: taken}
