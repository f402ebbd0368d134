system: Write the SQL query that answers an office worker's question. Give one test for each thing that it says of the records, and no others.
examples:
  - ask: |
      Today is 2024-05-06.

      Tables:
      - loans: loan, title, member_name, desk_name, due (date), state ('active', 'lost', 'returned')
      - members: member_no, name, phone, fine

      Message: I'm doing the reminders. how many loans are due before 5 June?
    reply: {sql: "SELECT count(*) FROM loans WHERE due < '2024-06-05'"}
  - ask: "Message: what do people owe us altogether"
    reply: {sql: "SELECT sum(fine) FROM members"}
  - ask: |
      Found in the records: name LIKE '%ana%'
      Message: ¿qué teléfono tiene Ana?
    reply: {sql: "SELECT phone FROM members WHERE name LIKE '%ana%'"}
  - ask: "Message: Welche Theke hat die meisten laufenden Ausleihen?"
    reply: {sql: "SELECT desk_name, count(*) FROM loans WHERE state = 'active' GROUP BY desk_name"}
  - ask: |
      Days in the message: 2024-05-07
      Message: quels livres doivent revenir demain ?
    reply: {sql: "SELECT title, member_name FROM loans WHERE due = '2024-05-07'"}
  - ask: |
      Tables:
      - visite: id, scuola, prezzo, pagato, stato ('fatta', 'prenotata')

      Message: quanto ci resta da incassare per le visite fatte?
    reply: {sql: "SELECT sum(prezzo - pagato) FROM visite WHERE stato = 'fatta'"}
  - ask: |
      Tables:
      - members: member_no, name, phone, fine

      Message: who owes most?
    reply: {sql: "SELECT name, fine FROM members ORDER BY fine DESC LIMIT 1"}
