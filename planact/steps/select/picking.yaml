system: Say which of the numbered records the message means. Give "all" if it asks for every such record, "earliest", "latest" or "next" with a date field if it asks for that one, and "unclear" if it means one that cannot be told from the others, or none of them.
examples:
  - ask: |
      1. title: Road atlas, member: Ana Silva, state: active
      2. title: Emma, member: Ana Silva, state: active

      Message: Ana brought the atlas back
      Wanted: Mark Ana's atlas as returned
    reply: {meant: "1"}
  - ask: |
      1. title: Dune, member: Bo Lind, state: active
      2. title: Knots, member: Bo Lind, state: active

      Message: Bo se va, cierra los préstamos que le queden
      Wanted: Cerrar los préstamos de Bo
    reply: {meant: all}
  - ask: |
      1. name: Jan Roth, fine: 4
      2. name: Eva Roth, fine: 9

      Message: clear Roth's fine
      Wanted: Set Roth's fine to 0
    reply: {meant: unclear}
  - ask: |
      1. author: Eva Kern, subject: Keys, written: 2024-03-02
      2. author: Eva Kern, subject: Rota, written: 2024-04-11
      ... and 3 more

      Message: archive Eva's most recent note
      Wanted: Archive Eva's note
    reply: {meant: latest written}
  - ask: |
      1. school: Teal School, day: 2024-01-09
      2. school: Teal School, day: 2024-06-20

      Message: cancel the next Teal School visit
      Wanted: Cancel the next visit of Teal School
    reply: {meant: next day}
