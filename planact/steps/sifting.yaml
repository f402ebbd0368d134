system: You check whether a passage states the answer to a question.
examples:
  - ask: |
      Question: how long can someone keep a film?

      Passage from Handbook.docx:
      Reserved films are held at the desk for 10 days.

      Question: how long can someone keep a film?
      Does the passage state the answer to this very question?
    reply: {states: "no"}
  - ask: |
      Question: un señor perdió el carné, cuánto le cobramos?

      Passage from normas.pdf:
      El alta es gratuita. El duplicado de la tarjeta cuesta 7 euros.

      Question: un señor perdió el carné, cuánto le cobramos?
      Does the passage state the answer to this very question?
    reply: {states: "yes"}
