# Uses every key of a schema. expected/ holds what hasa makes of it.
hasa: 1
prefix: toy
doc: A small game.
import: [shapes.yaml, armoury/]
retired: Ghost
x-moving: &moving {active_in: driving, unless: stunned}

types:
  Team: {was: Side, enum: {red: 1, blue: {value: 5, was: navy, doc: The visitors.}}, retired: green}
  Layers: {flags: [ground, air]}
  Effect: {doc: What a hit does., one_of: {damage: int, spawn: entity_type, chain: Weapon}}

data:
  Armour: {fields: {}, entries: {wood: {}, steel: {}}}
  Weapon:
    doc: What a turret fires.
    was: Gun
    retired: sling
    fields:
      range: {type: float, required: true}
      versus: {type: int, map: Armour}
      effects: {type: Effect, list: true}
    entries:
      firearm: {abstract: true, effects: [{damage: 10}]}
      rifle: {doc: The first one., was: musket, extends: firearm, range: 5, versus: {wood: 50}}

globals: {score: int, log: File, shake: {type: float, local: true}, motto: {type: text, default: Onward}}
common: {pos: Vec2}
props: {sprite: {type: string, default: "?.png"}, team: {type: Team, default: red}}

interfaces:
  Moving:
    doc: Anything that goes somewhere.
    methods:
      move: {doc: Takes one step., args: {dt: float}, parallel: true}
      aim: {args: {at: {type: Vec2, pass: in}, turn: {type: float, pass: out}}, returns: bool, default: true}
      weight: {returns: int, combine: sum}
      draw: {args: {tint: Colour}, order: birth}

components:
  Wheels:
    implements: Moving
    hooks: [create, destroy, activate, deactivate, restore]
    props: {top_speed: {type: Fixed, default: 20}}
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
    props: {width: float}
    links:
      hull: {type: Hull, active: true}
      smoke: {type: Smoke, optional: true}
  Hull:
    fields:
      weapon: {type: Weapon, default: rifle}
      cargo: {type: Vec2, buffer: true, default: [[1, 1]]}
      threat: {type: int, map: entity}
      escort: {type: entity_type, of: Wheels}
      inflicts: {type: condition, of: any}
      paint: {type: Colour, default: [1, 0.5, 0]}
      dust: Cache
  Smoke: {}

entities:
  Vehicle:
    abstract: true
    states: [parked, driving, {wrecked: {was: dead, doc: Beyond repair.}}]
    conditions: [stunned, burning, towing]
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
      gun:
        type: Turret
        common: {pos: {y: 2}}
        state: aiming
        parts: {left: {set: {speed: 3}}, right: {enabled: false}}
        children: {sight: {common: {pos: [1, 0]}}}
    parts:
      hull: {type: Hull, before: drive}
      drive:
        type: Tracks
        link: {smoke: smoke}
        set:
          {gears: [3], route: {append: [[3, 4]]}, layers: ground, after: parked, spare: hull, drops: Turret, top_speed: 8}
      smoke: {type: Smoke, inactive_in: parked, when: {any: [burning, towing]}, enabled: false, was: fumes}
  Turret:
    states: [wrecked, aiming]
    parts: {left: Wheels, right: Wheels}
    children: {sight: Sight}
  Sight: {}

relations:
  Tows: {doc: Pulls a wreck., was: Drags, from: Hull, to: Hull, grants: towing}
  Rides: {if_lost: destroy}

events:
  Hit: {doc: A shot has landed., fields: {victim: entity, at: Vec2}}

queries:
  Clean: {doc: What moves without smoking., all: [Wheels, Moving], none: Smoke}
  Rolling: {all: Wheels, spans: true}
  Wrecks: {any: [Hull, Wheels], optional: Smoke, states: wrecked}
