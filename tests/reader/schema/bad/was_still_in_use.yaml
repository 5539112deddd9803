types:
  Team: {enum: [red, {blue: {was: red}}]}
components:
  Living: {fields: {hp: int, health: {type: int, was: hp}}}
  Alive: {was: Living}
entities:
  Ship:
    states: [dead, {dying: {was: dead}}]
    parts: {a: Living, b: {type: Living, was: a}}
