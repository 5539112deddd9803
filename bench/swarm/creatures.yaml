# The swarm of rules.h, for hasa: all but the four types that are made.

types:
  Point: {c: Vec3, header: swarm/rules.h, fields: {x: float, y: float, z: float}}
  Thoughts:
    c: Mind
    header: swarm/rules.h
    fields: {mood: uint32_t, goal: uint32_t, patience: uint32_t, thoughts: uint32_t}

globals: {hooks: uint64_t}
common: {position: Point}

interfaces:
  Ticking:
    methods:
      tick: {args: {dt: float}}
  Brain:
    methods:
      think: {args: {stimulus: uint32_t}, returns: uint32_t, default: 0}

components:
  Mover:
    implements: Ticking
    hooks: [activate, deactivate]
    fields:
      direction: {type: Point, default: [1, 0, 0]}
      speed: float
  Timer:
    implements: Ticking
    hooks: [activate, deactivate]
    fields:
      time: float
      period: {type: float, default: 1}
      fired: uint32_t
  Hunter:
    implements: Brain
    fields:
      mind: {type: Thoughts, default: {patience: 3}}
  Grazer:
    implements: Brain
    fields:
      mind: {type: Thoughts, default: {patience: 3}}

entities:
  Creature:
    abstract: true
    states: [busy, idle, moving, waiting]
    parts:
      mover: {type: Mover, active_in: [busy, moving]}
      timer: {type: Timer, active_in: [busy, waiting]}
      brain: {slot: Brain, type: Hunter}
