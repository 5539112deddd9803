# The bodies of rules.h, for hasa.
components:
  Position: {fields: {x: float, y: float}}
  Velocity: {fields: {x: float, y: float}}
  Acceleration: {fields: {x: float, y: float}}

entities:
  Body:
    abstract: true
    states: [moving, still]
    parts:
      position: Position
      velocity: {type: Velocity, active_in: [moving]}
      acceleration: Acceleration
  Dust: {extends: Body}
  Leaf: {extends: Body}
  Rain: {extends: Body}
  Snow: {extends: Body}

queries:
  Movers: {all: [Position, Velocity], spans: true}
  Fallers: {all: [Position, Velocity, Acceleration], spans: true}
