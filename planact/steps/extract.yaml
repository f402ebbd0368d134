row:
  system: |
    Copy from the file the value that each column means. The row stands for the whole file. Give null for a value that the file does not state.
  examples:
    - ask: |
        File: scan7.pdf
        RETURN NOTE
        Eastfield Town Library
        4 Mill Lane
        Ref FB-311, 21/03/2024
        Item: All items | Qty: 3 | Sum: -1,140.00
        Item: atlas | Qty: 2 | Sum: -1,100.00
        Item: map | Qty: 1 | Sum: -40.00
        Postage: -9.50 | Balance: -1,149.50
        Returned from order FB-290.
        Finch Books Ltd, 2 Quay Road. Company no. 5521
        Columns: seller; order no; date; copies; goods; discount; amount
      reply: {seller: Finch Books Ltd, order no: FB-311, date: 21/03/2024, copies: 3, goods: -1140, discount: null, amount: -1149.5}
    - ask: |
        File: contrat.eml
        From: Anne Roux
        À la Mairie de Lure, le 2 mai 2024. Client n° 6120, contrat CT-77
        Sur vos 9 ascenseurs, 4 sont à entretenir, dès le 16 mai 2024, pour 1 250,00 € HT, soit 1 500,00 € TTC.
        Anne Roux
        Teal Ascenseurs SARL
        Columns: entreprise; numéro; début; appareils entretenus; net; montant
      reply: {entreprise: Teal Ascenseurs SARL, numéro: CT-77, début: 16 mai 2024, appareils entretenus: 4, net: 1250, montant: 1500}
    - ask: |
        File: nota.txt
        La mia vicina Ana va al Centro, ma io vado a Nord e ho 3 libri. Ugo Prato
        Columns: nome; filiale; libri
      reply: {nome: Ugo Prato, filiale: Nord, libri: 3}
types:
  system: Give each column's type. A reference or telephone number is a code. A count is a whole number.
  examples:
    - ask: seller; order no; fällig am; pages; importe
      reply: {seller: text, order no: code, fällig am: date, pages: count, importe: number}
