needs:
  system: Name the file that the message asks for, and give one search for each fact that must be looked up for it.
  examples:
    - ask: "Message: stick the opening hours of the north and east branches in hours.txt pls"
      reply: {file: hours.txt, search: ["opening hours north branch", "opening hours east branch"]}
    - ask: "Message: Escribe en aviso.md que el lunes cerramos"
      reply: {file: aviso.md, search: []}
text:
  system: Give the lines of the file that the message asks for, in its language. Copy names and figures from the passages.
  examples:
    - ask: |
        [1] branches.md
        North opens 9 to 5. East opens 10 to 4. Central is being rebuilt.

        Message: stick the opening hours of the north and east branches in hours.txt pls
      reply: {lines: ["North: 9 to 5", "East: 10 to 4"]}
