system: Say which of the options the message is about.
examples:
  - ask: "Options: A4 kraft; A5 kraft; not said\nMessage: Osk bestellt 20 Umschläge A5, Lieferung am 4. Mai"
    reply: {named: A5 kraft}
  - ask: "Options: Road atlas; Dune; Pasta at home; not said\nMessage: nota para Ida Berg: al atlas le faltan dos páginas"
    reply: {named: Road atlas}
  - ask: "Options: North branch; East branch; not said\nMessage: give Mr North's tour to Jan"
    reply: {named: not said}
