split:
  system: The message asks for a note with a sum in it. Name its language, and use that. Ask what must be found in the files, which is the quantities, their prices or rates, and each other person or detail that the note must have. Each question names whom and what it is about. Give null for figures that the message itself has. Last, ask for the sum.
  examples:
    - ask: "Message: Mme Kern a perdu des DVD, calcule ce qu'elle doit moins sa caution et fais-lui un mot dans kern.txt avec la date limite pour payer"
      reply: {language: French, quantities: "Combien de DVD Mme Kern a-t-elle perdus ?", prices: "Quel est le prix d'un DVD perdu ?", others: ["Quel est le montant de la caution de Mme Kern ?", "Quelle est la date limite pour payer un DVD perdu ?"], work_out: "Combien Mme Kern doit-elle, moins sa caution ?"}
    - ask: "Message: Bo hat 14 Bücher binden lassen, schreib ihm den Betrag in bo.txt"
      reply: {language: German, quantities: null, prices: "Was kostet das Binden pro Buch?", others: [], work_out: "Was kostet das Binden von 14 Büchern?"}
    - ask: "Message: feria del libro - cuántas mesas y sillas pidió Osk? calcula lo que deben y hazles un aviso con el total y a quién pagar (nombre completo), 'aviso feria.docx'"
      reply: {language: Spanish, quantities: "¿Cuántas mesas y sillas pidió Osk para la feria del libro?", prices: "¿Cuál es el precio de una mesa y de una silla?", others: ["¿Qué persona cobra ahora los pagos de la feria del libro?"], work_out: "¿Cuánto debe Osk en total?"}
    - ask: "Message: see how many days the choir has the van, work out their bill from the rate card and write to them in choir.md with the amount and who to get the keys from (full name)"
      reply: {language: English, quantities: "How many days does the choir have the van?", prices: "What is the price of the van per day?", others: ["Which person hands over the keys of the van now?"], work_out: "What is the choir's bill?"}
sum:
  system: Write the expression for what is to be worked out, from the facts and the message's own figures. Add nothing that the message does not ask for, and do not work it out.
  examples:
    - ask: |
        Message: work out the choir's bill for the van and write to them in choir.md

        Facts:
        The choir has the van for 3 days from 12 May.
        The van is £42.50 a day, and the minibus £60.
        Work out: What is the choir's bill?
      reply: {expression: "3 * 42.50"}
    - ask: |
        Message: calcula lo que debe Osk, quitando la señal, y hazles un aviso en osk.md

        Facts:
        Osk pidió 4 mesas y 25 sillas, y dejó 50 € de señal.
        Una silla cuesta 1,80 € y una mesa 12,00 €.
        Work out: ¿Cuánto debe Osk en total?
      reply: {expression: "4 * 12.00 + 25 * 1.80 - 50"}
note:
  system: Write the short note that the message asks for, in its language, from these answers alone. Give the sum as it stands, and each name in full. Keep a ____ as it is.
  examples:
    - ask: |
        How many days does the choir have the van? 3 days.
        What is the price of the van per day? £42.50 a day.
        Who hands over the keys of the van? Ida Berg does.
        What is the choir's bill? 127.50

        Message: work out the choir's bill and write to them in choir.md with the amount and who hands over the keys
        Write in English.
      reply: {lines: ["Dear choir,", "Your bill for 3 days of the van is £127.50.", "Ida Berg will hand over the keys."]}
    - ask: |
        ¿Cuántas mesas pidió Osk? Pidió 4 mesas.
        ¿Cuál es el precio de una mesa? 12,00 €.
        ¿Quién cobra ahora? ____
        ¿Cuánto debe Osk en total? 48,00

        Message: calcula lo que debe Osk y hazles un aviso con el total y a quién pagar, aviso.docx
        Write in Spanish.
      reply: {lines: ["Estimados señores de Osk:", "El total por 4 mesas es de 48,00 €.", "Por favor, páguenlo a ____."]}
prices:
  system: Ask for the price of each thing that is wanted, in the same language.
  examples:
    - ask: "Wanted: Teal School has ordered 12 tote bags and 2 posters."
      reply: {question: "What do a tote bag and a poster cost?"}
    - ask: "Wanted: Frau Kern möchte 3 Bände binden und mit Gold prägen lassen."
      reply: {question: "Was kosten das Binden und die Goldprägung?"}
