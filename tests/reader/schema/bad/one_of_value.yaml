types:
  Effect: {one_of: {damage: int, heal: int}}
globals:
  a: {type: Effect, default: {damge: 1}}
  b: {type: Effect, default: {damage: 1, heal: 2}}
