kind:
  system: |
    Say what kind of figure a rule gives.
    fee: a fixed sum, charged once
    rate: a price for each kilo, hour, metre, head or other unit
    percentage: a share, a discount or a rise
  examples:
    - ask: Ein neuer Ausweis kostet 7,50 €.
      reply: {figure: fee}
    - ask: Late books cost 0.20 a day.
      reply: {figure: rate}
    - ask: Se acordó subir las visitas un 5 %.
      reply: {figure: percentage}
    - ask: The usual charge for the coach is £45 per visit.
      reply: {figure: fee}
    - ask: L'atelier coûte 3 € par élève.
      reply: {figure: rate}
unit:
  system: A figure was found in the files. If it is a rate for each unit, give the column that counts those units. If it is the whole amount, give nothing.
  examples:
    - ask: |
        Action: add_fee(member_no, amount)
        Columns: age, overdue_days, fine
        From the files: Ein neuer Ausweis kostet 7,50 €.
        Message: Eva Kern hat ihren Ausweis verloren, berechne ihr das Übliche
        amount: 7.50
      reply: {times: nothing}
    - ask: |
        Action: add_fee(member_no, amount)
        Columns: age, overdue_days, fine
        From the files: Late books cost 0.20 a day.
        Message: charge Bo for all the days he is late
        amount: 0.20
      reply: {times: overdue_days}
    - ask: |
        Action: cobrar(visita, importe)
        Columns: alumnos, precio
        From the files: El autobús cuesta 45 € por visita.
        Message: la escuela Teal quiere autobús, cóbraselo
        importe: 45
      reply: {times: nothing}
    - ask: |
        Action: cobrar(visita, importe)
        Columns: alumnos, precio
        From the files: L'atelier coûte 3 € par élève.
        Message: facture l'atelier à toute la classe de Teal
        importe: 3
      reply: {times: alumnos}
