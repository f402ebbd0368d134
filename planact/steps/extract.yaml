row:
  system: Answer about the file. Say whether it is one of the wanted documents, going by what it does. For its columns, copy the value that each one means, and give null for a value that the file does not state.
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
        Finch Books Ltd. SPECIAL OFFER no. 88. Ten atlases, total £3,500.
        Is this file one of the publisher orders and returns?
      reply: {wanted: "no"}
    - ask: |
        File: hola.eml
        Perdí mi carné, ¿me hacen otro? Pago los 4 euros. Luis
        Is this file one of the solicitudes de carné?
      reply: {wanted: "yes"}
    - ask: |
        File: scans/doc2.pdf
        Varn snc. BUONO D'ORDINE n. 14. Totale € 90,00
        Is this file one of the publisher orders and returns?
      reply: {wanted: "yes"}
    - ask: |
        File: horario.txt
        Abrimos de 9 a 17. El carné cuesta 4 euros.
        Is this file one of the solicitudes de carné?
      reply: {wanted: "no"}
    - ask: |
        File: contrat.eml
        From: Compta Teal
        Le 2 mai 2024. Client n° 6120, contrat CT-77
        L'entretien débute le 16 mai 2024, pour 1 250,00 € HT, soit 1 500,00 € TTC.
        Teal Ascenseurs SARL
        Columns: entreprise; numéro; début; montant
      reply: {entreprise: Teal Ascenseurs SARL, numéro: CT-77, début: 16 mai 2024, montant: 1500}
    - ask: |
        Columns: nome; filiale; libri
        File: nota.txt
        La mia vicina Ana va al Centro, ma io vado a Nord e ho 3 libri. Ugo Prato
      reply: {nome: Ugo Prato, filiale: Nord, libri: 3}
title:
  system: Name a document by its own title, or else by what it does. What was found is wanted only if it is the same kind of document as a wanted one.
  examples:
    - ask: "File: finch.docx\nFinch Books Ltd. SPECIAL OFFER no. 88. Ten atlases, total £3,500."
      reply: {document: special offer}
    - ask: "Wanted: publisher orders and returns\nFound: special offer"
      reply: {wanted: "no"}
    - ask: "File: hola.eml\nPerdí mi carné, ¿me hacen otro? Pago los 4 euros. Luis"
      reply: {document: request for a new card}
    - ask: "Wanted: cartas de lectores sin carné\nFound: request for a new card"
      reply: {wanted: "yes"}
    - ask: "File: doc2.pdf\nVarn snc. BUONO D'ORDINE n. 14. Totale € 90,00"
      reply: {document: buono d'ordine}
    - ask: "Wanted: publisher orders and returns\nFound: buono d'ordine"
      reply: {wanted: "yes"}
    - ask: "Wanted: cartas de lectores sin carné\nFound: opening hours"
      reply: {wanted: "no"}
types:
  system: Give each column's type. Codes and reference numbers are text.
  examples:
    - ask: seller; order no; fällig am; pages; importe
      reply: {seller: text, order no: text, fällig am: date, pages: number, importe: number}
