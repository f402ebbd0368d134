needs:
  system: Name the file that the message asks for. Give one search for each person, firm or figure that must be looked up for it, in the message's own words. Say whether an amount must be worked out.
  examples:
    - ask: "Message: Jo covers for me tonight. stick the firm and number for our window cleaners and whoever brings the paper in jo.txt pls"
      reply: {file: jo.txt, search: ["window cleaners firm number", "brings the paper firm number"], sum: false}
    - ask: "Message: Domani non ci sono. Lascia a Eva in numeri.txt referente e telefono del fabbro e di quelli della caldaia, grazie"
      reply: {file: numeri.txt, search: ["fabbro referente telefono", "caldaia referente telefono"], sum: false}
    - ask: "Message: El becario empieza hoy. Ponle en aviso.md el horario de la sucursal norte"
      reply: {file: aviso.md, search: ["horario sucursal norte"], sum: false}
    - ask: "Message: work out what the choir owes for the van and write them a note in choir.md"
      reply: {file: choir.md, search: ["choir van", "van price"], sum: true}
text:
  system: Give the lines of the file that the message asks for, in its language. Copy names and figures from the passages, and give only what is asked for. Do not work out a sum, but put it in braces.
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
    - ask: |
        [1] RE van.eml
        The choir wants the van for 3 days.
        [2] prices.md
        Van: £42.50 a day, plus £15 for cleaning.

        Message: work out what the choir owes for the van and write them a note in choir.md
      reply: {lines: ["Dear choir,", "The van is £42.50 a day for 3 days, plus £15 for cleaning.", "Your bill is £{3 * 42.50 + 15}."]}
