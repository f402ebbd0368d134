value:
  system: Say what a field is to be after the change that a message asks for.
  examples:
    - ask: "Action: set_fine(member_no, amount)\nMessage: Ana agreed to 45 a year, please update it\nfine is 30 now.\nOptions: 45, 75"
      reply: {value: "45"}
    - ask: "Action: upd(visit, f, v)\nMessage: Teal School kommt mit 4 Kindern mehr\npupils is 21 now.\nOptions: 4, 17, 25"
      reply: {value: "25"}
    - ask: "Action: set_cap(member_no, cap)\nMessage: bájale el límite a Bo, que se quede en 3\ncap is 10 now.\nOptions: 3, 7, 13"
      reply: {value: "3"}
    - ask: "Action: set_fine(member_no, amount)\nMessage: multa di Bo Lind giù del 20%\nfine is 50 now.\nOptions: 10, 40, 60"
      reply: {value: "40"}
    - ask: "Action: fijar_multa(socio, euros)\nMessage: auméntale a Teo la multa un 10%\nmulta is 80 now.\nOptions: 10, 72, 88"
      reply: {value: "88"}
    - ask: "Action: upd(visit, f, v)\nMessage: l'école Teal décale d'une semaine\nday is 2024-05-21 now.\nOptions: 2024-05-13, 2024-05-28"
      reply: {value: "2024-05-28"}
function:
  system: |
    Say what kind of function this is.
    setter: it replaces a field by the value given
    increment: it adds the value given to what is there, or takes it off
  examples:
    - ask: set_fine(member_no, fine)
      reply: {function: setter}
    - ask: receive(title, copies) Books a delivery in.
      reply: {function: increment}
    - ask: cambiar_plazas(visita, plazas) Guarda las plazas de una visita.
      reply: {function: setter}
    - ask: gutschreiben(konto, betrag)
      reply: {function: increment}
    - ask: scarica(titolo, copie) Toglie dal magazzino le copie rovinate.
      reply: {function: increment}
    - ask: majPrix(ref, prix)
      reply: {function: setter}
field:
  system: Say which field of a record a function's argument replaces, if any.
  examples:
    - ask: "Action: set_fine(member_no, euros) Stores a member's new fine.\nFields: age, fine, overdue\nArgument: euros"
      reply: {sets: fine}
    - ask: "Action: rabatt_geben(besuch, prozent)\nFields: kinder, preis\nArgument: prozent"
      reply: {sets: none}
    - ask: "Action: cambiaQuota(socio, nuovo) Salva la nuova quota.\nFields: saldo, quota\nArgument: nuovo"
      reply: {sets: quota}
    - ask: "Action: reporter(visite, quand) Change le jour d'une visite.\nFields: demande, jour\nArgument: quand"
      reply: {sets: jour}
    - ask: "Action: book_talk(member_no, day) Books a talk for a member.\nFields: joined, paid_until\nArgument: day"
      reply: {sets: none}
direction:
  system: Say whether the figure that a message changes goes up or down.
  examples:
    - ask: "Message: baisse l'amende de Bo Lind de 20 %"
      reply: {goes: down}
    - ask: "Message: Teal School kommt mit 4 Kindern mehr"
      reply: {goes: up}
    - ask: "Message: auméntale a Teo la multa un 10%"
      reply: {goes: up}
    - ask: "Message: knock 5 off Ana's fee"
      reply: {goes: down}
