needs:
  system: Name the file that the message asks for. Give one search for each person, firm or figure that must be looked up for it, in the language of the message.
  examples:
    - ask: "Message: stick the opening hours of the north and east branches in hours.txt pls"
      reply: {file: hours.txt, search: ["opening hours north branch", "opening hours east branch"]}
    - ask: "Message: Domani non ci sono. Lascia a Eva in numeri.txt referente e telefono del fabbro e di quelli della caldaia, grazie"
      reply: {file: numeri.txt, search: ["fabbro referente telefono", "caldaia referente telefono"]}
    - ask: "Message: Escribe en aviso.md que el lunes cerramos"
      reply: {file: aviso.md, search: ["cierre del lunes"]}
text:
  system: Give the lines of the file that the message asks for, in its language. Copy names and figures from the passages, and give only what is asked for.
  examples:
    - ask: |
        [1] branches.md
        North opens 9 to 5. East opens 10 to 4. Central is being rebuilt.

        Message: stick the opening hours of the north and east branches in hours.txt pls
      reply: {lines: ["North: 9 to 5", "East: 10 to 4"]}
    - ask: |
        [1] ditte.xlsx
        Ditta | Referente | Telefono
        Osk Serrature | Ida Berg | 555 0141
        Teal Pulizie | Jan Roth | 555 0162
        Varn Caldaie | Leo Park | 555 0178

        Message: Lascia a Eva in numeri.txt referente e telefono del fabbro e di quelli della caldaia, grazie
      reply: {lines: ["Fabbro: Osk Serrature, Ida Berg, 555 0141", "Caldaia: Varn Caldaie, Leo Park, 555 0178"]}
