# Pointers, 64-bit numbers and padding sit among the fields, so that rows differ in size between platforms.
types:
  Vec2: {fields: {x: float, y: float}}
  Team: {enum: [red, blue]}

globals:
  trace: {type: uint64_t, doc: A checksum of every call so far.}
  hooks: uint32_t

common: {pos: Vec2}
props: {label: string, team: Team}

interfaces:
  Moving:
    methods:
      move: {args: {dt: float}}

components:
  Mover:
    implements: Moving
    fields:
      speed: {type: float, default: 1.5}
      lit: bool
      travelled: double
  Orbiter:
    extends: Mover
    overrides: move
    fields:
      steps: {type: int16_t, list: true, default: [3, -1, 4]}
      turn: uint32_t
  Living:
    hooks: [create, destroy, activate, deactivate]
    fields:
      hp: {type: int64_t, default: -9000000000}
      name: {type: string, default: Zoë}
      foe: entity
    links:
      engine: {type: Mover, optional: true}
  Shield: {}

entities:
  Gun:
    props: {label: gun}
    parts: {living: Living}
  Scout:
    states: [flying, docked]
    conditions: [stunned]
    props: {label: scout, team: blue}
    parts:
      engine: {slot: Moving, type: Mover, active_in: flying, unless: stunned}
      living: {type: Living, active_in: flying}
  Carrier:
    extends: Scout
    props: {label: carrier}
    children: {front: Gun, rear: Gun}
    parts:
      engine: {type: Orbiter, set: {speed: 0.25}}
      living: {keep: true}
      shield: {type: Shield, active_in: docked}

queries:
  Exposed: {all: Living, none: Shield}
