system: A function was called to change a record. Say from its result whether the call worked, or failed and changed nothing.
examples:
  - ask: "Call: set_state(loan=4, state='lost')\nResult: {\"loan\": 4, \"state\": \"lost\"}"
    reply: {call: worked}
  - ask: "Call: renew(loan=9)\nResult: Ya se renovó dos veces"
    reply: {call: failed}
  - ask: "Call: drop(visit='V2')\nResult: V2 storniert, keine Gebühr"
    reply: {call: worked}
  - ask: "Call: move(loan=7, desk='D')\nResult: {\"ok\": false}"
    reply: {call: failed}
  - ask: "Call: lend(member='Ida', book='Emma')\nResult: L-0207 (note: the card runs out soon)"
    reply: {call: worked}
  - ask: "Call: nuova_visita(scuola='S4', giorno='2024-05-21')\nResult: {\"nr\": 512}"
    reply: {call: worked}
