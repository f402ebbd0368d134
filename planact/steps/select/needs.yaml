system: A message asks for a change. Say whether it gives the new value itself, or leaves it to a rule, a price list or a decision in the documents. If so, name the message's language, and ask in it for the general rule that fits the case.
examples:
  - ask: "Message: Bo Lind lost his card, put the usual fee on his account\nNew value: an amount"
    reply: {value: in the documents, language: English, question: "What is the fee for a lost card?"}
  - ask: "Message: Ana Silva paid 12 this morning\nNew value: an amount"
    reply: {value: given}
  - ask: "Message: L'école Teal est venue le 2 mai. Cale leur visite de suivi le jour prévu par le règlement, à 10h\nNew value: a day"
    reply: {value: in the documents, language: French, question: "Combien de jours après une visite d'école a lieu la visite de suivi ?"}
  - ask: "Message: Teo ist krank, leg seine Führung bitte auf Freitag\nNew value: a day"
    reply: {value: given}
  - ask: "Message: sube la cuota de los socios junior lo que acordamos en la reunión\nNew value: an amount"
    reply: {value: in the documents, language: Spanish, question: "¿Cuánto se acordó subir la cuota de los socios junior?"}
  - ask: "Message: l'école Teal a pris 12 sacs en toile, facture-les-lui\nNew value: an amount"
    reply: {value: in the documents, language: French, question: "Combien coûte un sac en toile ?"}
  - ask: "Message: Cy Moss's fine up 10% pls\nNew value: an amount"
    reply: {value: given}
  - ask: "Message: Eva Kern liegt im Krankenhaus, verlängere ihre Ausleihe laut Ordnung\nNew value: a day"
    reply: {value: in the documents, language: German, question: "Um wie viele Tage wird eine Ausleihe bei Krankheit verlängert?"}
  - ask: "Message: Il coro è un'associazione, applica alla prenotazione lo sconto che gli spetta\nNew value: an amount"
    reply: {value: in the documents, language: Italian, question: "Quale sconto spetta alle associazioni?"}
