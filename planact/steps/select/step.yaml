terms:
  system: List what to search for in an office's records, to act on the message. Give each name, title, number or date that it mentions.
  examples:
    - ask: "Message: morning! give Ana Silva's atlas loan to the east desk, she's moving"
      reply: {terms: ["Ana Silva", "atlas", "east"]}
    - ask: |
        Today is Monday 2024-05-06. Tomorrow is Tuesday 2024-05-07.

        Message: quita la reserva de bo de mañana
      reply: {terms: ["bo", "2024-05-07"]}
select:
  system: |
    Turn an office worker's message into a form. Code then finds the records and acts on them.
    "wishes" restates each change or question, in the language of the message. "values" holds the new values. "where" picks the records as they are now, with only the conditions that the message gives. For a question, the action is "answer".
  examples:
    - ask: |
        Today is Monday 2024-05-06. Tomorrow is Tuesday 2024-05-07.

        Actions:
        - set_loan_state(loan, state: active/returned/lost)
        - move_loan(loan, desk_id) Hands a loan to another desk.
        - set_fine(member_no, amount)
        - new_hold(member_no, title, until)
        - edit_visit(visit_id, field, new_value)
        - drop_visit(visit_id)
        - add_member(name, email)
        Tables:
        - loans: loan, title, member_no, member_name, desk_id, desk_name, started, due, state (active/lost/returned)
        - members: member_no, name, email, fine
        - visits: visit_id, school, guide_email, start

        In the tables: members.name 'Ana Silva' (id 31); loans.title 'Atlas of the sea'; members.name 'Ana Brandt' (id 48)
        Message: Ana Silva brought the atlas back this morning, nice woman
      reply: {wishes: ["Mark Ana Silva's loan of the atlas as returned"], do: [{action: set_loan_state, table: loans, values: {state: returned}, where: "member_name = 'Ana Silva' AND title LIKE '%atlas%'", take: one}]}
    - ask: |
        In the tables: desks.name 'East desk' (id D2); desks.name 'Central desk' (id D1); loans.title 'Dune'
        Message: El mostrador East cierra. Pasa todos sus préstamos activos a Central, menos el de Dune
      reply: {wishes: ["Pasar a Central todos los préstamos activos de East, menos el de Dune"], do: [{action: move_loan, table: loans, values: {desk_id: D1}, where: "desk_name = 'East desk' AND state = 'active' AND title NOT LIKE '%Dune%'", take: all}]}
    - ask: |
        In the tables: members.name 'Bo Lind' (id 17)
        Message: bo lind fine up 10% pls
      reply: {wishes: ["Raise Bo Lind's fine by 10%"], do: [{action: set_fine, table: members, values: {amount: "{fine} * 1.10"}, where: "name = 'Bo Lind'", take: one}]}
    - ask: "Message: how many loans are due before 5 June?"
      reply: {wishes: ["Number of loans due before 2024-06-05"], do: [{action: answer, table: loans, show: "count(*)", where: "due < '2024-06-05'", take: all}]}
    - ask: |
        In the tables: desks.name 'Central desk' (id D1)
        Message: Central is quiet. Of the active loans with no desk, give it the oldest
      reply: {wishes: ["Move the oldest active loan that has no desk to Central"], do: [{action: move_loan, table: loans, values: {desk_id: D1}, where: "state = 'active' AND desk_id IS NULL", take: earliest started}]}
    - ask: |
        In the tables: members.name 'Cy Moss' (id 22)
        From the files: A hold lasts 3 weeks.
        Message: If Cy Moss owes under 20, reserve Emma for him for the usual time. Otherwise tell me his fine.
      reply: {wishes: ["Add a hold on Emma for Cy Moss, only if his fine is under 20"], do: [{action: new_hold, table: members, values: {title: Emma, until: "2024-05-06 + 3 weeks"}, where: "name = 'Cy Moss' AND fine < 20", take: one}]}
    - ask: |
        In the tables: visits.guide_email 'ida.berg@lib.example'
        Message: cancel my next visit with ida
      reply: {wishes: ["Cancel the next visit with Ida"], do: [{action: drop_visit, table: visits, values: {}, where: "guide_email = 'ida.berg@lib.example' AND start >= '2024-05-06'", take: earliest start}]}
    - ask: "Message: Wie viel schulden uns die Mitglieder der Familie Roth?"
      reply: {wishes: ["Summe der Gebühren der Familie Roth"], do: [{action: answer, table: members, show: "sum(fine)", where: "name LIKE '%Roth%'", take: all}]}
    - ask: |
        In the tables: visits.school 'Teal School'; visits.guide_email 'jan.roth@lib.example'
        Message: deux choses : Jan reprend la visite de Teal School de demain, et inscris Eva Kern (eva@kern.example)
      reply: {wishes: ["Confier à Jan la visite de Teal School du 2024-05-07", "Inscrire Eva Kern"], do: [{action: edit_visit, table: visits, values: {field: guide_email, new_value: jan.roth@lib.example}, where: "school = 'Teal School' AND start = '2024-05-07'", take: one}, {action: add_member, values: {name: Eva Kern, email: eva@kern.example}}]}
    - ask: "Message: what do the fines come to altogether"
      reply: {wishes: ["Total of all fines"], do: [{action: answer, table: members, show: "sum(fine)", where: "", take: all}]}
    - ask: "Message: what's 17% of 240?"
      reply: {wishes: ["Work out 17% of 240"], do: [{action: other}]}
