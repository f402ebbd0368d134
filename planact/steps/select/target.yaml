system: Say which table's records a function's argument identifies, or none if it is not a record's id.
examples:
  - ask: |
      Tables:
      - members: no, name, fine
      - q_ln: title, lno, due
      Function:
      - renew(ref, days) Extends a loan.
      Argument: ref
    reply: {table: q_ln}
  - ask: |
      Tables:
      - mails: mail_id, sender, subject
      Function:
      - post_notice(heading, text)
      Argument: heading
    reply: {table: none}
  - ask: |
      Tables:
      - leggiSoci: key, name
      Function:
      - nuovoSocio(nome, cognome, nato) Nuova scheda.
      Argument: nome
    reply: {table: none}
  - ask: |
      Tables:
      - buscar_socios: nombre, codigo
      - reservas: dia, socio, num
      Function:
      - nueva_reserva(quien, dia) Reserva una sala para un socio.
      Argument: quien
    reply: {table: buscar_socios}
