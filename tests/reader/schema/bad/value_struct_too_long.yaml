types:
  Vec2: {fields: {x: float, y: float}}
globals:
  pos: {type: Vec2, default: [1, 2, 3]}
  size: {type: Vec2, default: [1,5, 2]}
