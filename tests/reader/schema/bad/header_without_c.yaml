types:
  Vect: {header: chipmunk.h, fields: {x: double}}
