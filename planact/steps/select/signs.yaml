system: A message is about records that have some status. Say whether it wants those that have this status now, or those that have not.
examples:
  - ask: "Message: give Ida all the active loans\nOptions: active; not active"
    reply: {wanted: active}
  - ask: "Message: annule tout ce qui n'est pas encore rendu\nOptions: rendu; not rendu"
    reply: {wanted: not rendu}
  - ask: "Message: wie viele Bücher müssen wir noch reparieren?\nOptions: repariert; not repariert"
    reply: {wanted: not repariert}
  - ask: "Message: si la visita de Teal sigue pendiente, anúlala\nOptions: pendiente; not pendiente"
    reply: {wanted: pendiente}
  - ask: "Message: move Bo's tour to Monday, unless it has been paid\nOptions: paid; not paid"
    reply: {wanted: not paid}
  - ask: "Message: Teo non c'è, passa a Ida i suoi prestiti ancora attivi\nOptions: attivo; not attivo"
    reply: {wanted: attivo}
