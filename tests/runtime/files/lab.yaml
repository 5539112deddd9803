# One of everything that a version 1 scene or save can hold. v1_lab/busy.save.yaml must always open with it.
types:
  Team: {enum: {red: 2, blue: 7, none: -1}}
  Layers: {flags: [wall, ship, bullet]}
  Vec2: {fields: {x: float, y: float}}
  Cookie: {c: void *}
  Order:
    fields:
      target: entity
      priority: {type: int, default: 5}
      note: string
      escorts: {type: entity, list: true}
  Tree: {fields: {branches: {type: Tree, list: true}}}
  Guarded: {fields: {count: int, cookie: Cookie}}

globals:
  score: int
  gravity: {type: Vec2, default: [0, -10]}
  title: {type: string, default: untitled}
  leader: entity
  squad: {type: entity, list: true}
  mood: state
  tree: Tree
  cookie: Cookie
  guarded: {type: Guarded, array: 2}

common:
  pos: Vec2

interfaces:
  Moving: {methods: {move: {}}}

components:
  Numbers:
    fields:
      yes: bool
      whole: int
      i8: int8_t
      i16: int16_t
      i32: int32_t
      i64: int64_t
      u8: uint8_t
      u16: uint16_t
      u32: uint32_t
      u64: uint64_t
      single: float
      wide: double
      singles: {type: float, list: true}
      wides: {type: double, list: true}
  Names:
    fields:
      text: {type: string, default: plain}
      texts: {type: string, list: true, default: [first]}
      team: Team
      teams: {type: Team, array: 3}
      layers: Layers
      next_state: state
      cures: condition
      weak_part: part
      spawns: entity_type
  Living:
    hooks: [create, destroy, activate, deactivate]
    fields:
      hp: {type: int, default: 10, min: 0, max: 100}
      foe: entity
      orders: {type: Order, list: true}
      order: Order
      cookie: Cookie
  Walker:
    implements: Moving
    fields: {speed: {type: float, default: 1}}
  Runner:
    extends: Walker
    fields: {stamina: {type: int, default: 3}}
  Follower:
    implements: Moving
    links: {living: Living}
    fields: {gap: float}
  Bomber:
    implements: Moving
    sets_states: dying
  Shadow:
    implements: Moving
    links: {body: {type: Living, optional: true, active: true}}
  Copycat:
    implements: Moving
    links: {model: {type: Runner, optional: true}}
  Shield: {}

entities:
  Thing:
    abstract: true
    parts: {living: Living}
  Sample:
    parts: {numbers: Numbers, names: Names}
  Unit:
    extends: Thing
    states: [idle, alive, dying]
    initial: alive
    conditions: [stunned, burning]
    common: {pos: [1, 2]}
    parts:
      living: {set: {hp: 20}}
      moving: {slot: Moving, type: Walker, set: {speed: 4}, active_in: alive, unless: stunned}
      shield: {type: Shield, enabled: false}
  Twins:
    states: [whole, split]
    parts:
      left: Living
      right: {type: Living, active_in: whole}
      legs: {slot: Moving}
      arms: {slot: Moving, link: {living: right, body: left, model: none}}
      fins: {slot: Walker}
  Rock:
    parts:
      moving: {slot: Moving}
      living: {type: Living, active_in: []}
  Gun:
    extends: Thing
    children: {sight: Marker}
  Tank:
    extends: Thing
    children:
      gun: {type: Gun, common: {pos: [0, 9]}}
      flag: Marker
  Marker: {}
