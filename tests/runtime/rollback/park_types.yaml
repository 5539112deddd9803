types:
  Mood: {enum: [calm, cross: {was: angry, doc: Keep away.}], retired: sulky}
  Layers: {flags: [land, water, air]}
  Point: {fields: {x: float, y: float}}
  Stop:
    fields:
      at: Point
      wait: {type: uint8_t, default: 2}
      name: string
      branches: {type: Stop, list: true}
  Token: {c: void *}
  Badge: {fields: {number: int, token: Token}}
