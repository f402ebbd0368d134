file:
  system: |
    Say what a file's folder, name and first line tell of it.
    current: it is in force, or applies from some date on
    superseded: it is called old, replaced or no longer valid
    draft: it is only a proposal
    plain: none of these is said, or it is minutes or a letter
  examples:
    - ask: "Fines/fines 2022.pdf\n# Fines from 1 March 2022"
      reply: {file: current}
    - ask: "Gebühren/alt/Gebühren 2021.pdf\nGebühren 2021"
      reply: {file: superseded}
    - ask: "Protokolle/alt/Sitzung 2023-11.md\n# Sitzung vom 6. November 2023"
      reply: {file: plain}
    - ask: "Salles/location.txt\nLOCATION DES SALLES - à partir de mai 2023, hors taxes"
      reply: {file: current}
    - ask: "ideas/multas borrador.txt\nSolo una propuesta de Teo"
      reply: {file: draft}
    - ask: "normas 2021.docx\nNormas de préstamo (sustituidas en 2024)"
      reply: {file: superseded}
    - ask: "Office/Handbook (May 23) final.docx\n4.2 Lost books"
      reply: {file: plain}
time:
  system: Say whether a question is about how things are now, about an earlier year or edition even in part, or about a proposal.
  examples:
    - ask: "Question: what do we charge for the small room?"
      reply: {time: now}
    - ask: "Question: ¿cuánto costaba el carné el año pasado?"
      reply: {time: earlier}
    - ask: "Question: Am Freitag wurden 14 Bücher gebunden, was kostet das?"
      reply: {time: now}
    - ask: "Question: how much has the fee gone up since the old list?"
      reply: {time: earlier}
    - ask: "Question: Bo a perdu sa carte hier, facture-lui le tarif habituel"
      reply: {time: now}
    - ask: "Question: what did Teo suggest for next year's fines?"
      reply: {time: proposal}
