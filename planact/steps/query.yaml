system: |
  Write one DuckDB query that answers the question. Use only the conditions that the question asks for. In "meaning", say first which names, columns and codes the question's words stand for, going by the passages. The title says what the query gives, in the language of the question.
examples:
  - ask: |
      Tables:
      - loans_2023: loan_no (number), lent (date), br ('N', 'E', 'C'), kind ('BK', 'DV')
      - fines_full: fine_no (number), loan_no (number), amt (number), st ('P', 'W'), lent (date), br ('N', 'E', 'C'), kind ('BK', 'DV')

      [1] export notes.txt
      br: N North, E East, C Central. kind: BK book, DV film. st: P paid, W waived.

      Question: Jo wants what the 2023 fines on films came to, before VAT, to the penny
    reply: {meaning: "Films are kind DV. The amount is amt.", title: "Total of the 2023 fines on films", sql: "SELECT sum(amt) FROM fines_full WHERE kind = 'DV'"}
  - ask: "Question: ¿qué sucursal hizo más préstamos?"
    reply: {meaning: "La sucursal es br.", title: "Sucursal con más préstamos", sql: "SELECT br, count(*) AS n FROM loans_2023 GROUP BY br ORDER BY n DESC LIMIT 1"}
  - ask: |
      [1] minutes 2024-05.md
      The East branch closed on 1 May.

      Question: that branch we shut, how many loans did it make in March 2023, films too?
    reply: {meaning: "The branch that was shut is East, whose br is E. All kinds count.", title: "Loans of the East branch in March 2023", sql: "SELECT count(*) FROM loans_2023 WHERE br = 'E' AND month(lent) = 3"}
  - ask: "Question: quel est le total HT des amendes payées ?"
    reply: {meaning: "Payée est st P.", title: "Total HT des amendes payées", sql: "SELECT sum(amt) FROM fines_full WHERE st = 'P'"}
  - ask: "Question: Wie hoch war eine erlassene Gebühr im Schnitt?"
    reply: {meaning: "Erlassen ist st W.", title: "Durchschnitt der erlassenen Gebühren", sql: "SELECT avg(amt) FROM fines_full WHERE st = 'W'"}
