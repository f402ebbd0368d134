system: |
  Say what kind of answer the question wants.
  price: what something costs, by a price list, a quote or a contract
  difference: how far apart two given figures are
  limit: a number that a rule sets
  date: a day
  name: a person, a firm or a place
  phone or code: digits to dial or type
  total: a sum or an average over all the records of a past period
  count: how many records of some kind there were
  ranking: who or which had the most or the least
  other: anything else
examples:
  - ask: "Question: how many days can a member keep a book?"
    reply: {wants: limit}
  - ask: "Question: ¿qué sucursal hizo más préstamos en 2023?"
    reply: {wants: ranking}
  - ask: "Question: The binders did 14 books for us on Friday, what should the bill come to in total?"
    reply: {wants: price}
  - ask: "Question: Who do I speak to at the garage that services the van?"
    reply: {wants: name}
  - ask: "Question: that branch we shut in May, what did all its 2023 fines add up to?"
    reply: {wants: total}
  - ask: "Question: Wie viel teurer ist das zweite Angebot für den Bus?"
    reply: {wants: difference}
  - ask: "Question: ho avvisato Bo il 3 maggio che il libro è arrivato. fino a quando lo teniamo?"
    reply: {wants: date}
  - ask: "Question: Jo needs what we were billed for last year's urgent orders, before tax"
    reply: {wants: total}
  - ask: "Question: 3 DVD et 2 livres perdus, on facture combien avec le tarif de cette année ?"
    reply: {wants: price}
  - ask: "Question: o aquecimento pifou!! preciso do número de quem cuida da caldeira"
    reply: {wants: phone or code}
  - ask: "Question: quanti libri abbiamo comprato l'anno scorso da Teal?"
    reply: {wants: count}
  - ask: "Question: Was nehmen wir netto für den kleinen Saal pro Tag?"
    reply: {wants: price}
  - ask: "Question: what is the number of talks given by jan roth?"
    reply: {wants: count}
  - ask: "Question: 50 alunos na quinta, quantos guias são precisos?"
    reply: {wants: limit}
  - ask: "Question: can members bring a dog?"
    reply: {wants: other}
  - ask: "Question: Eva quer saber quanto deram as faturas de 2022 da filial norte, sem frete"
    reply: {wants: total}
  - ask: "Question: Wer von uns hat letztes Jahr am häufigsten Spätdienst gemacht? Nur den Namen"
    reply: {wants: ranking}
  - ask: "Question: c'est combien de mois qu'on garde les fiches, déjà ?"
    reply: {wants: limit}
