types:
  Vec2: {fields: {x: float, y: float}}
globals:
  pos: {type: Vec2, default: 3}
