types:
  Vect: {c: cpVect *, fields: {x: double}}
