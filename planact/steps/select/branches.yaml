if:
  system: Give the word with which a message says "if", or no word if it sets no such condition.
  examples:
    - ask: "Message: Falls Cy Moss über 20 Euro schuldet, storniere seine Vormerkung"
      reply: {if: "Falls"}
    - ask: "Message: Jan is off for 3 days, cancel whatever tours he still has in room 12"
      reply: {if: ""}
    - ask: "Message: ritira Dune, ma solo se ne restano meno di 5"
      reply: {if: "se"}
    - ask: "Message: manda un aviso a todos los que deben más de 30"
      reply: {if: ""}
    - ask: "Message: mets le prix à 90 si l'école Teal vient à plus de 25"
      reply: {if: "si"}
    - ask: "Message: Bo se lleva 2 libros, apúntalo"
      reply: {if: ""}
    - ask: "Message: Leo of 8 Elm Road joined in May. Set his reminder for when our rules say"
      reply: {if: ""}
    - ask: "Message: wenn Ida mehr als 4 Führungen hat, gib eine an Jan"
      reply: {if: "wenn"}
split:
  system: A message makes a change depend on a condition. Take it apart, in its language. Give each part in full, with the names.
  examples:
    - ask: "Message: Falls Cy Moss über 20 Euro schuldet, storniere seine Vormerkung. Sonst sag mir nur, wie viel"
      reply: {condition: "Cy Moss schuldet über 20 Euro", then: "Storniere die Vormerkung von Cy Moss", otherwise: tell, instead: "Wie viel schuldet Cy Moss?"}
    - ask: "Message: ritira Dune, ma solo se ne restano meno di 5. altrimenti lascia stare"
      reply: {condition: "Di Dune restano meno di 5 copie", then: "Ritira Dune", otherwise: nothing}
    - ask: "Message: si l'école Teal vient à plus de 25 mets le prix à 90, sinon à 70"
      reply: {condition: "L'école Teal vient à plus de 25", then: "Mets le prix de l'école Teal à 90", otherwise: change, instead: "Mets le prix de l'école Teal à 70"}
    - ask: "Message: si lo de Bo sigue sin llegar, quítale 4 euros de la cuota"
      reply: {condition: "Lo de Bo sigue sin llegar", then: "Quita 4 euros de la cuota de Bo", otherwise: nothing}
    - ask: "Message: If Ana Silva has at least 3 overdue, put £5 on her account. If not leave it and tell me how many"
      reply: {condition: "Ana Silva has at least 3 overdue", then: "Put £5 on Ana Silva's account", otherwise: tell, instead: "How many overdue does Ana Silva have?"}
test:
  system: Say in which table a condition can be checked, which record it is about, and what the test is.
  examples:
    - ask: |
        Today is 2024-05-06.

        Tables:
        - loans: loan, title, member_name, due (date), fee, state ('active', 'returned')
        - members: member_no, name, fine, days_late

        Found in the records: member_name = 'Cy Moss'; name = 'Cy Moss'
        Condition: Cy Moss schuldet über 20 Euro
      reply: {table: members, test: "fine > 20", where: "name = 'Cy Moss'"}
    - ask: |
        Found in the records: member_name LIKE '%ana%'; name LIKE '%ana%'
        Condition: Ana tiene al menos 3 préstamos activos
      reply: {table: loans, test: "count(*) >= 3", where: "member_name LIKE '%ana%' AND state = 'active'"}
    - ask: |
        Found in the records: member_name = 'Bo Lind'; name = 'Bo Lind'
        Condition: Bo Lind is less than 2 weeks late
      reply: {table: members, test: "days_late < 14", where: "name = 'Bo Lind'"}
    - ask: |
        Tables:
        - factures: no, client_nom, montant, etat ('ouverte', 'payée')

        Found in the records: client_nom = 'École Teal'
        Condition: L'école Teal nous doit plus de 300 €
      reply: {table: factures, test: "sum(montant) > 300", where: "client_nom = 'École Teal' AND etat = 'ouverte'"}
asks:
  system: |
    Say what a message asks for.
    information: only a figure, a name or a list
    conditional: to change something if a condition holds
  examples:
    - ask: "Message: I'm doing the rota. how many guests arrive before 5 June?"
      reply: {asks: information}
    - ask: "Message: Falls Cy Moss über 3 Bücher hat, schlag 5 Euro auf seine Gebühr. Sonst sag mir nur, wie viele."
      reply: {asks: conditional}
    - ask: "Message: ¿cuánto suman las multas de los socios?"
      reply: {asks: information}
    - ask: "Message: dimmi se Bo ha dei prestiti scaduti"
      reply: {asks: information}
