asked:
  system: Someone has read two changes into a message. Say which of them the message really asks for.
  examples:
    - ask: "Message: Ida is ill, pass her active loans to Teo\nfirst: Mark Ida's loans as 'suspended'\nsecond: Pass Ida's active loans to Teo"
      reply: {asked: second}
    - ask: "Message: Roth no viene, anúlalo, y ponme a Bo Lind el lunes\nfirst: Anular la reserva de Roth\nsecond: Reservar para Bo Lind el lunes"
      reply: {asked: both}
    - ask: "Message: Frau Kern sagt für Freitag ab, der Mai bleibt\nfirst: Frau Kerns Buchung am Freitag löschen\nsecond: Frau Kern für Mai buchen"
      reply: {asked: first}
    - ask: "Message: send the May list to ida and jan\nfirst: Send the May list to Ida\nsecond: Send the May list to Jan"
      reply: {asked: both}
split:
  system: Count the separate changes that a request asks for. One change to many records counts as 1. If there are 2, give each in full.
  examples:
    - ask: Move all of Teo's active loans to Central, except Dune
      reply: {changes: 1}
    - ask: Anular la reserva de Roth, y reservar la sala 4 para Bo Lind el lunes
      reply: {changes: 2, first: "Anular la reserva de Roth", second: "Reservar la sala 4 para Bo Lind el lunes"}
    - ask: "Remove the cot from Mr Roth's booking, and set the beds to 3"
      reply: {changes: 2, first: "Remove the cot from Mr Roth's booking", second: "Set the beds of Mr Roth's booking to 3"}
    - ask: Add Leo Park as a new member and assign him to Ida
      reply: {changes: 1}
    - ask: Créer une visite pour l'école Teal, la confier à Jan et la prévoir le 4 juin
      reply: {changes: 1}
    - ask: Raise Cy Moss's fine by 5 if he has over 3 loans, and otherwise say how many
      reply: {changes: 1}
    - ask: Log Bo's book as damaged, and find someone to mend it later
      reply: {changes: 1}
    - ask: Create a note called Spare keys, give it to Eva, and set its due date to 4 June
      reply: {changes: 1}
    - ask: Send the May list to Ida and Jan
      reply: {changes: 2, first: "Send the May list to Ida", second: "Send the May list to Jan"}
    - ask: Frau Kerns Buchung am Freitag löschen, die im Mai bleibt
      reply: {changes: 1}
