# Nodes that keep their places relative to their parents.
types:
  Point: {c: Vec2, header: loops/rules.h, fields: {x: float, y: float}}

common: {place: Point, offset: Point}

entities:
  Node: {}
