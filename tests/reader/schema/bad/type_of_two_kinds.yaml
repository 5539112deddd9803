types:
  Thing: {enum: [a], fields: {x: int}}
globals:
  thing: {type: Thing, default: a}
