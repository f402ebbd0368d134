parts:
  system: |
    Take an office worker's request apart. Leave out the small talk.
    english: the request in English, unless it is that already
    names: the people, firms and titles to search the records for
    days: the days that the request itself is about, if it names any
    except: the message's own words for what is to be left out, if anything
    take: how many records it means: one, all, or one by its order: earliest, latest, next, smallest, largest
  examples:
    - ask: |
        Month: 2024-05
        Message: Ana Silva brought the atlas back this morning, nice woman. She'll want another next week
      reply: {english: "", names: ["Ana Silva", "atlas"], days: [], except: "", take: one}
    - ask: |
        Month: 2024-05
        Message: Teo è a casa con la febbre, poveretto. Passa a Ida tutti i suoi prestiti attivi tranne quello di Dune
      reply: {english: "Pass all of Teo's active loans to Ida, except that of Dune", names: ["Teo", "Ida"], days: [], except: "Dune", take: all}
    - ask: |
        Month: 2024-05
        Message: Central está tranquilo. De los préstamos activos que no lleva nadie, dale el más antiguo
      reply: {english: "Of the active loans that nobody has, give Central the oldest", names: ["Central"], days: [], except: "", take: earliest}
    - ask: |
        Month: 2024-05
        Message: push my next visit with ida back by an hour
      reply: {english: "", names: ["ida"], days: [], except: "", take: next}
    - ask: |
        Month: 2024-05
        Message: Frau Kern kommt am Freitag doch nicht, ihr Sohn heiratet. Die Buchung im Juli bleibt
      reply: {english: "Mrs Kern is not coming on Friday after all", names: ["Kern"], days: ["date(Friday)"], except: "", take: one}
    - ask: |
        Month: 2024-05
        Message: l'école Teal ferme, annule tout ce qu'ils ont à venir
      reply: {english: "Cancel all that Teal school has coming", names: ["Teal"], days: [], except: "", take: all}
    - ask: |
        Month: 2024-05
        Message: le chœur veut sa salle dès après-demain, 5 chaises de plus
      reply: {english: "The choir wants its room from the day after tomorrow, with 5 more chairs", names: ["chœur"], days: ["date(day after tomorrow)"], except: "", take: one}
    - ask: |
        Month: 2024-05
        Message: Ida hat Urlaub, ihre Führungen nächste Woche an Jan. Sag ihm übermorgen Bescheid
      reply: {english: "Give Ida's tours of next week to Jan. Tell him the day after tomorrow", names: ["Ida", "Jan"], days: ["date(next week)", "date(day after tomorrow)"], except: "", take: all}
    - ask: |
        Month: 2024-05
        Message: Mrs Berg's july booking for the Elm Room is off, drop it
      reply: {english: "", names: ["Berg", "Elm Room"], days: ["2024-07"], except: "", take: one}
    - ask: |
        Month: 2024-05
        Message: can you rename the last talk on June 4 to Open Evening?
      reply: {english: "", names: [], days: ["2024-06-04"], except: "", take: latest}
    - ask: |
        Month: 2024-05
        Message: os livros do Sr. Berg já estão prontos, marca aí. ele vem buscá-los amanhã
      reply: {english: "Mr Berg's books are ready, mark them", names: ["Berg"], days: [], except: "", take: one}
    - ask: |
        Month: 2024-05
        Message: Jan fällt morgen aus. Seine Führungen von morgen bitte alle an Eva, nur die Osk-Schule nicht
      reply: {english: "Give all of Jan's tours of tomorrow to Eva, except Osk school", names: ["Jan", "Eva"], days: ["date(tomorrow)"], except: "Osk-Schule", take: all}
    - ask: |
        Month: 2024-05
        Message: sposta la visita di Bo Lind da giovedì al 21/5
      reply: {english: "Move Bo Lind's visit from Thursday to 21/5", names: ["Bo Lind"], days: ["date(Thursday)", "2024-05-21"], except: "", take: one}
    - ask: |
        Month: 2024-05
        Message: pass eva's most recent note about 'Spare keys' on to jan
      reply: {english: "", names: ["eva", "Spare keys", "jan"], days: [], except: "", take: latest}
    - ask: |
        Month: 2024-05
        Message: Leo has left. Archive his unfinished notes from the last 10 days
      reply: {english: "", names: ["Leo"], days: [], except: "", take: all}
    - ask: |
        Month: 2024-05
        Message: ça fait combien en tout, les amendes ?
      reply: {english: "How much are the fines in all?", names: [], days: [], except: "", take: all}
    - ask: |
        Month: 2024-05
        Message: manda un aviso al socio que más debe
      reply: {english: "Send a notice to the member who owes most", names: [], days: [], except: "", take: largest}
    - ask: |
        Month: 2024-05
        Message: la escuela Osk no llega a tiempo, retrasa su visita dos semanas
      reply: {english: "Put Osk school's visit back two weeks", names: ["Osk"], days: [], except: "", take: one}
    - ask: |
        Month: 2024-05
        Message: déplace à Central les visites d'Ida sauf celle de jeudi
      reply: {english: "Move all of Ida's visits to Central, except the one on Thursday", names: ["Central", "Ida"], days: ["date(Thursday)"], except: "celle de jeudi", take: all}
    - ask: |
        Month: 2024-05
        Message: damp in the annex. everything of Teo's goes to Central, except the atlas
      reply: {english: "", names: ["Teo", "Central"], days: [], except: "the atlas", take: all}
records:
  system: |
    Say how many records a message is about.
    particular: one particular record or person, or a new one
    all: every record of some kind
    superlative: of several records, only the one that is oldest, newest, next, biggest or smallest
  examples:
    - ask: "Message: Ana Silva brought the atlas back this morning, nice woman. She'll want another next week"
      reply: {records: particular}
    - ask: "Message: Teo è a casa con la febbre. Passa a Ida tutti i suoi prestiti attivi tranne quello di Dune"
      reply: {records: all}
    - ask: "Message: Central está tranquilo. De los préstamos activos que no lleva nadie, dale el más antiguo"
      reply: {records: superlative}
    - ask: "Message: Frau Kern kommt am Freitag doch nicht. Die Buchung im Juli bleibt"
      reply: {records: particular}
    - ask: "Message: push my next visit with ida back by an hour"
      reply: {records: superlative}
    - ask: "Message: a escola Teal quer vir na próxima terça, marca aí a visita"
      reply: {records: particular}
    - ask: "Message: l'école Teal ferme, annule ce qu'ils ont encore chez nous"
      reply: {records: all}
    - ask: "Message: multa di Bo Lind giù del 20%"
      reply: {records: particular}
    - ask: "Message: Mahn das Mitglied, das die höchste Gebühr offen hat"
      reply: {records: superlative}
    - ask: "Message: The choir wants its rooms checked. Put a visit on each for 4 June"
      reply: {records: all}
    - ask: "Message: Eva pide el reembolso por todos los libros que ha donado, hazle el de siempre"
      reply: {records: particular}
    - ask: "Message: Teal kann nicht, schieb den Besuch eine Woche nach hinten"
      reply: {records: particular}
    - ask: "Message: rename the last talk on June 4 to Open Evening"
      reply: {records: superlative}
ahead:
  system: Say in English which day the message names.
  examples:
    - ask: "Message: la visite de demain est annulée"
      reply: {day: tomorrow}
    - ask: "Message: Osk kommt erst übermorgen"
      reply: {day: day after tomorrow}
    - ask: "Message: altre 5 sedie per la visita di domani"
      reply: {day: tomorrow}
    - ask: "Message: pasa la reserva a pasado mañana"
      reply: {day: day after tomorrow}
own words:
  system: Give the message's own words for a part of it that is in English.
  examples:
    - ask: "Message: Passa a Ida tutti i prestiti di Teo tranne quello del libro di cucina\nPart: the cookery book"
      reply: {words: libro di cucina}
    - ask: "Message: Alle Führungen an Eva, nur die der Grundschule nicht\nPart: the primary school's"
      reply: {words: die der Grundschule}
