split:
  system: |
    An office worker asks something that their files can answer. Say how to go about it, in their language.
    first: if the question speaks of a person, firm or thing without giving its name, the question that finds that name. Otherwise null.
    then: what to ask once that name is known, with X for the name.
  examples:
    - ask: "Question: someone's brought back a wet book, what a morning. how many days do we give them to pay for it"
      reply: {first: null}
    - ask: "Question: Who do I speak to at the garage that services the van now?"
      reply: {first: "Which garage services the van now?", then: "Who is the contact at X?"}
    - ask: "Question: el viernes Osk nos encuadernó 14 libros, cuánto nos van a cobrar sin iva"
      reply: {first: null}
    - ask: "Question: Wie viele Führungen hat unser neuer Sicherheitsbeauftragter 2023 gemacht?"
      reply: {first: "Wer ist unser neuer Sicherheitsbeauftragter?", then: "Wie viele Führungen hat X 2023 gemacht?"}
    - ask: "Question: I told Bo at Elm Road on 3 May 2024 that his book is in. Until when do we keep it?"
      reply: {first: null}
    - ask: "Question: esa sucursal que cerramos en mayo, cuánto suman sus multas de 2023? cuenta todas"
      reply: {first: "¿Qué sucursal cerramos en mayo?", then: "¿Cuánto suman todas las multas de X de 2023?"}
    - ask: "Question: which branch made the most loans last year"
      reply: {first: null}
    - ask: "Question: In which county was the author of Salt Roads born?"
      reply: {first: "Who is the author of Salt Roads?", then: "In which county was X born?"}
    - ask: "Question: Salut ! un lecteur a perdu un DVD, c'est combien le maximum qu'on lui facture maintenant ?"
      reply: {first: null}
    - ask: "Question: la revue qu'on arrête en juin, on l'a prêtée combien de fois ?"
      reply: {first: "Quelle revue arrête-t-on en juin ?", then: "Combien de fois a-t-on prêté X ?"}
    - ask: "Question: A window got smashed at one of the branches on the Varn policy. What excess do we pay?"
      reply: {first: null}
    - ask: "Question: o aquecimento pifou!! preciso do número de quem cuida da caldeira"
      reply: {first: "Quem cuida da caldeira?", then: "Qual é o telefone de X?"}
    - ask: "Question: Eva vuole sapere quanto abbiamo pagato in tutto per gli ordini urgenti del 2023"
      reply: {first: null}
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
        [1] Handbuch.docx
        Die Fenster werden zweimal im Jahr gereinigt.

        Question: Wer reinigt die Fenster?
      reply: {facts: "Es wird nicht gesagt, wer sie reinigt.", name: null}
