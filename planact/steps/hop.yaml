split:
  system: |
    An office worker asks something that their files can answer. Say how to go about it, in their language.
    first: if the question speaks of a person, firm or thing without giving its name, the question that finds that name. Otherwise null.
    find: the rule, price or detail to look up, as a short question without the small talk. Write X for the name that "first" finds.
  examples:
    - ask: "Question: someone's brought back a wet book, what a morning. how many days do we give them to pay for it"
      reply: {first: null, find: "How many days does a member have to pay for a damaged book?"}
    - ask: "Question: Wie viele Führungen hat unser neuer Sicherheitsbeauftragter 2023 gemacht?"
      reply: {first: "Wer ist unser neuer Sicherheitsbeauftragter?", find: "Wie viele Führungen hat X 2023 gemacht?"}
    - ask: "Question: el viernes Osk nos encuadernó 14 libros, cuánto nos van a cobrar sin iva"
      reply: {first: null, find: "¿Cuánto cobra Osk por encuadernar un libro?"}
    - ask: "Question: Who do I speak to at the garage that services the van now?"
      reply: {first: "Which garage services the van now?", find: "Who is the contact at X?"}
    - ask: "Question: ho avvisato Bo il 3 maggio 2024 che il suo libro è arrivato. fino a quando glielo teniamo?"
      reply: {first: null, find: "Per quanti giorni teniamo un libro prenotato?"}
    - ask: "Question: esa sucursal que cerramos en mayo, cuánto suman sus multas de 2023? cuenta todas"
      reply: {first: "¿Qué sucursal cerramos en mayo?", find: "¿Cuánto suman todas las multas de X de 2023?"}
    - ask: "Question: A Eva quer saber quanto pagamos no total pelos pedidos urgentes de 2023"
      reply: {first: null, find: "Quanto pagamos no total pelos pedidos urgentes de 2023?"}
    - ask: "Question: In which county was the author of Salt Roads born?"
      reply: {first: "Who is the author of Salt Roads?", find: "In which county was X born?"}
    - ask: "Question: got an email for the lot who are printing our leaflets this spring?"
      reply: {first: "Who is printing our leaflets this spring?", find: "What is the email address of X?"}
    - ask: "Question: Salut ! c'est combien maintenant le maximum qu'on facture pour un DVD perdu ?"
      reply: {first: null, find: "Quel est le maximum facturé pour un DVD perdu ?"}
    - ask: "Question: which branch made the most loans last year"
      reply: {first: null, find: "Which branch made the most loans last year?"}
    - ask: "Question: o aquecimento pifou!! preciso do número de quem cuida da caldeira"
      reply: {first: "Quem cuida da caldeira?", find: "Qual é o telefone de X?"}
    - ask: "Question: Mrs Kern's letter came on 4 June, she's leaving the club. when does her membership end?"
      reply: {first: null, find: "How long after notice does a membership end?"}
name:
  system: Find the one name that the question asks for. In "facts", say briefly what the passages say on it. A later decision outranks an earlier one. Give null if they do not say.
  examples:
    - ask: |
        [1] minutes.md
        ## 8 April
        Quotes for the van came from Osk Garage and Teal Motors. Jan prefers Osk, who are cheaper.
        [2] minutes.md
        ## 6 May
        Osk could not show insurance, so it goes to Teal.

        Question: Which garage services the van now?
      reply: {facts: "Osk Garage could not show insurance, so the van goes to Teal Motors.", name: "Teal Motors"}
    - ask: |
        [1] actas.md
        Dejamos de comprar a Finch Libros tras el tercer envío roto. Ediciones Varn también falló, pero seguimos con ellos.

        Question: ¿A qué proveedor dejamos de comprar?
      reply: {facts: "Dejamos de comprar a Finch Libros. Con Ediciones Varn seguimos.", name: "Finch Libros"}
    - ask: |
        [1] rooms.xlsx
        Room | Seats | Keyholder ref
        Elm Room | 12 | K07
        Oak Hall | 80 | K02

        Question: Who holds the key to Oak Hall?
      reply: {facts: "Oak Hall's keyholder has the ref K02.", name: "K02"}
    - ask: |
        [1] Handbuch.docx
        Die Fenster werden zweimal im Jahr gereinigt.

        Question: Wer reinigt die Fenster?
      reply: {facts: "Es wird nicht gesagt, wer sie reinigt.", name: null}
