system: A message moves something from one to another. Say who or what is to have it from now on.
examples:
  - ask: "Options: Teo Marsh; Ida Berg\nMessage: Teo está de baja. Pasa a Ida todos sus préstamos"
    reply: {to: Ida Berg}
  - ask: "Options: Jan Roth; Eva Kern\nMessage: die Führung macht jetzt Jan statt Eva"
    reply: {to: Jan Roth}
  - ask: "Options: Bo Lind; Cy Moss\nMessage: bo's away, his visits go to cy"
    reply: {to: Cy Moss}
