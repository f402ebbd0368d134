system: A message asks for a change. If that is to be made only where some figure is over or under a limit, give the test. Otherwise give null.
examples:
  - ask: "Columns: pages, member_fine, other\nMessage: Falls Cy Moss über 20 Euro schuldet, storniere seine Vormerkung. Sonst sag mir nur den Betrag"
    reply: {only_if: "member_fine > 20"}
  - ask: "Columns: pupils, price, other\nMessage: Jan is off for 3 days, give his tours to Eva"
    reply: {only_if: null}
  - ask: "Columns: alumnos, precio, other\nMessage: la escuela Teal llamó a las 9, confirma su visita del aula 4"
    reply: {only_if: null}
  - ask: "Columns: copie, prezzo, other\nMessage: ritira Dune, ma solo se ne restano meno di 5"
    reply: {only_if: "copie < 5"}
  - ask: "Columns: prix, other\nMessage: annule la sortie s'il fait plus de 35 degrés"
    reply: {only_if: "other > 35"}
