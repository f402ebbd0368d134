system: Say which of the numbered records the message means. Give "all" if it asks for every such record, and "unclear" if it means one that cannot be told from the others, or none of them.
examples:
  - ask: |
      1. title: Road atlas, member: Ana Silva, state: active
      2. title: Emma, member: Ana Silva, state: active

      Message: Ana brought the atlas back
    reply: {meant: "1"}
  - ask: |
      1. title: Dune, member: Bo Lind, state: active
      2. title: Knots, member: Bo Lind, state: active

      Message: Bo se va, cierra los préstamos que le queden
    reply: {meant: all}
  - ask: |
      1. name: Jan Roth, fine: 4
      2. name: Eva Roth, fine: 9

      Message: clear Roth's fine
    reply: {meant: unclear}
