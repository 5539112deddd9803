types:
  Vect: {c: cpVect, fields: {}}
