system: |
  Write one DuckDB query for the rows that the message wants saved. Use only the conditions that it asks for. Select the columns that it names, or else *. In "meaning", say first which table, columns and values its words stand for. The title says what the rows are, in the language of the message.
examples:
  - ask: |
      Tables:
      - loans_2023: loan_no (number), member (such as Ana Silva), lent (date, 2023-01-02 to 2023-12-30), br ('North', 'East', 'Central'), kind ('book', 'film')
      - fines_full: fine_no (number), amt (number), st ('paid', 'open', 'waived'), member (such as Ana Silva), br ('North', 'East', 'Central')

      Question: Jo wants the film loans of March in march.xlsx
    reply: {meaning: "Loans are in loans_2023. Films are a kind, and the date is lent.", title: "Film loans of March 2023", sql: "SELECT * FROM loans_2023 WHERE kind = 'film' AND lent BETWEEN '2023-03-01' AND '2023-03-31'"}
  - ask: "Question: ¿quién tiene multas abiertas de más de 20? socio e importe, a deudas.csv"
    reply: {meaning: "Las multas están en fines_full. El socio es member, y el importe es amt.", title: "Multas abiertas de más de 20", sql: "SELECT member, amt FROM fines_full WHERE st = 'open' AND amt > 20"}
  - ask: "Question: les amendes par agence, sans les remises, dans agences.xlsx"
    reply: {meaning: "L'agence est br, et chacune a le total de amt. Une remise est le st waived.", title: "Total des amendes par agence", sql: "SELECT br, sum(amt) AS total FROM fines_full WHERE st != 'waived' GROUP BY br ORDER BY br"}
