questions:
  system: Turn each column into a short, plain question on one of the documents, in the column's language.
  examples:
    - ask: "Documents: book orders\nColumns: seller; order no; order date; sent on"
      reply: {seller: "Which firm is the seller?", order no: "What is this order's own number?", order date: "What is the date of this order?", sent on: "On what date were the books sent?"}
    - ask: "Documents: cartas de lectores que piden una sala\nColumns: nombre; día"
      reply: {nombre: "¿Cómo se llama quien escribe?", día: "¿Para qué día quiere la sala?"}
    - ask: "Documents: notes from staff who ask to swap a shift\nColumns: colleague; branch"
      reply: {colleague: "What is the colleague's name?", branch: "Which branch does the colleague want?"}
    - ask: "Documents: Mahnungen\nColumns: Leser; Datum"
      reply: {Leser: "Wie heißt der Leser?", Datum: "Welches Datum hat diese Mahnung?"}
    - ask: "Documents: lift inspection reports\nColumns: firm; their ref; visit date"
      reply: {firm: "Which firm inspected the lift?", their ref: "What number did the firm give this report?", visit date: "On what date was the lift inspected?"}
