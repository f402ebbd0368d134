system: |
  Write one DuckDB query that answers the question. Use only the conditions that the question asks for. In "meaning", say first which table, names and columns the question's words stand for, going by the passages. The title says what the query gives, in the language of the question.
examples:
  - ask: |
      Tables:
      - loans_2023: loan_no (number), lent (date, 2023-01-02 to 2023-12-30), br ('North', 'East', 'Central'), kind ('book', 'film')
      - fines_full: fine_no (number), loan_no (number), amt (number), st ('paid', 'waived'), lent (date, 2023-01-02 to 2023-12-30), br ('North', 'East', 'Central'), kind ('book', 'film')

      [1] export notes.txt
      fines.csv has one line for each fine. amt = euros before VAT

      Question: Jo wants what the 2023 fines on films came to, before VAT, to the penny
    reply: {meaning: "Fines are in fines_full, and the amount is amt. Films are a kind.", title: "Total of the 2023 fines on films", sql: "SELECT sum(amt) FROM fines_full WHERE kind = 'film'"}
  - ask: "Question: ¿qué sucursal hizo más préstamos?"
    reply: {meaning: "La sucursal es br.", title: "Sucursal con más préstamos", sql: "SELECT br, count(*) AS n FROM loans_2023 GROUP BY br ORDER BY n DESC LIMIT 1"}
  - ask: |
      [1] minutes 2024-05.md
      The East branch closed on 1 May.

      Question: that branch we shut, how many loans did it make in March 2023, films too?
    reply: {meaning: "The branch that was shut is East. All kinds count.", title: "Loans of the East branch in March 2023", sql: "SELECT count(*) FROM loans_2023 WHERE br = 'East' AND lent BETWEEN '2023-03-01' AND '2023-03-31'"}
  - ask: "Question: quel est le total HT des amendes payées ?"
    reply: {meaning: "Les amendes sont dans fines_full. Payée est un st.", title: "Total HT des amendes payées", sql: "SELECT sum(amt) FROM fines_full WHERE st = 'paid'"}
  - ask: "Question: Wie hoch war eine erlassene Gebühr im Schnitt?"
    reply: {meaning: "Gebühren stehen in fines_full. Erlassen ist ein st.", title: "Durchschnitt der erlassenen Gebühren", sql: "SELECT avg(amt) FROM fines_full WHERE st = 'waived'"}
