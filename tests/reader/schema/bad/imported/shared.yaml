types:
  Vec2: {fields: {x: float, y: float}}
common: {pos: Vec2}
