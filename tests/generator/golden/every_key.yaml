# Uses every key of a schema. expected/ holds what hasa makes of it.
hasa: 1
prefix: toy
doc: A small game.
import: shapes.yaml
retired: Ghost
x-moving: &moving {active_in: driving, unless: stunned}

types:
  Team: {was: Side, enum: {red: 1, blue: {value: 5, was: navy, doc: The visitors.}}, retired: green}
  Layers: {flags: [ground, air]}

globals: {score: int, log: File}
common: {pos: Vec2}
props: {sprite: {type: string, default: "?.png"}, team: Team}

interfaces:
  Moving:
    doc: Anything that goes somewhere.
    methods:
      move: {doc: Takes one step., args: {dt: float}, parallel: true}
      aim: {args: {at: {type: Vec2, pass: in}, turn: {type: float, pass: out}}, returns: bool, default: true}

components:
  Wheels:
    implements: Moving
    hooks: [create, destroy, activate, deactivate]
    sets_states: wrecked
    retired: grip
    fields:
      speed: {type: float, default: 1, min: 0, max: 9, was: pace, doc: Metres per second.}
      gears: {type: uint8_t, array: 2}
      route: {type: Vec2, list: true}
  Tracks:
    was: Treads
    extends: Wheels
    overrides: move
    fields: {layers: Layers, span: Span, target: entity, after: state, spare: part, drops: entity_type}
    links:
      hull: {type: Hull, active: true}
      smoke: {type: Smoke, optional: true}
  Hull: {}
  Smoke: {}

entities:
  Vehicle:
    abstract: true
    states: [parked, driving, {wrecked: {was: dead, doc: Beyond repair.}}]
    conditions: [stunned, burning]
    parts:
      drive: {<<: *moving, slot: Moving, type: Wheels, keep: true, set: {route: [[1, 2]]}}
      horn: Smoke
  Tank:
    doc: Slow and hard.
    was: Panzer
    extends: Vehicle
    without: horn
    retired: radio
    initial: driving
    transitions: {parked: driving, driving: [parked, wrecked]}
    common: {pos: [0, 8]}
    props: {sprite: tank.png, team: blue}
    children:
      gun: {type: Turret, common: {pos: {y: 2}}}
    parts:
      hull: {type: Hull, before: drive}
      drive:
        type: Tracks
        link: {smoke: smoke}
        set: {gears: [3], route: {append: [[3, 4]]}, layers: ground, after: parked, spare: hull, drops: Turret}
      smoke: {type: Smoke, inactive_in: parked, when: burning, enabled: false, was: fumes}
  Turret:
    states: wrecked
    parts: {left: Wheels, right: Wheels}

queries:
  Clean: {doc: What moves without smoking., all: [Wheels, Moving], none: Smoke}
