components:
  Mover: {}
  Racer: {extends: Mover}
queries:
  Odd: {all: Racer, none: Mover}
