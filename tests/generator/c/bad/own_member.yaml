prefix: game
components:
  Entity: {}
  Part: {}
  Mover: {fields: {speed: float}}
  ZigZag:
    extends: Mover
    fields: {mover: int}
entities:
  Ship:
    parts: {state: Mover, props: Mover, common: Mover}
  Alien: {extends: Ship}
