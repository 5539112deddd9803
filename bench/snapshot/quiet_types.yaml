# The swarm's payload, in types without hooks.
types:
  Point: {c: Vec3, header: swarm/rules.h, fields: {x: float, y: float, z: float}}
  Thoughts:
    c: Mind
    header: swarm/rules.h
    fields: {mood: uint32_t, goal: uint32_t, patience: uint32_t, thoughts: uint32_t}

common: {position: Point}

components:
  Mover:
    fields: {direction: Point, speed: float}
  Timer:
    fields: {time: float, period: float, fired: uint32_t}
  Brain:
    fields: {mind: Thoughts}

entities:
  Creature:
    abstract: true
    states: [busy, idle, moving, waiting]
    parts:
      mover: {type: Mover, active_in: [busy, moving]}
      timer: {type: Timer, active_in: [busy, waiting]}
      brain: {slot: Brain, type: Brain}
  Ant: {extends: Creature}
  Bee: {extends: Creature}
  Fly: {extends: Creature}
  Wasp: {extends: Creature}
