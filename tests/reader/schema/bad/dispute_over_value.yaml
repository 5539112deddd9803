types:
  Vec2: {fields: {x: float, y: float}}
common: {pos: Vec2}
components:
  Living: {fields: {hp: int}}
entities:
  Tough: {abstract: true, common: {pos: [1, 2]}, parts: {living: {type: Living, set: {hp: 9}}}}
  Frail: {abstract: true, common: {pos: [1, 3]}, parts: {living: {type: Living, set: {hp: 1}}}}
  Odd: {extends: [Tough, Frail]}
  Heir: {extends: Odd}
