types:
  Vect: {c: cpVect, header: <chipmunk.h>, local: true}
