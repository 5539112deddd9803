# With armoury.yaml, it uses every key of the format.
hasa: 1
prefix: depot
doc: Tanks, and what supplies them.
import: depot_types.yaml
retired: Zeppelin
x-moving: &moving {active_in: driving, unless: stunned}

globals:
  seed: {type: uint64_t, default: 0xFFFF_FFFF_FFFF_FFFF}
  debt: {type: int64_t, default: -9223372036854775808}
  floor: {type: double, default: -.inf}
  tiny: {type: double, default: 5e-324}
common: {pos: Vec2}
props: {side: Side, label: string}

interfaces:
  Moving:
    methods:
      move: {args: {dt: float}, parallel: true}
      planRoute:
        doc: Finds the next stop.
        args: {start: {type: Vec2, pass: in}, next: {type: Stop, pass: out}, costs: {type: int, array: 2}, avoid: {type: Vec2, list: true}}
        returns: bool
        default: yes

components:
  Tracks:
    extends: Legs
    overrides: move
    was: Treads
    retired: [mud]
    fields:
      route: {type: Stop, list: true, default: [{cargo: [fuel, food]}]}
      gears: {type: uint8_t, array: 4, default: [1, 2], max: 9}
  Flames:
    hooks: [activate, deactivate]
    sets_states: wrecked
    fields: {then: {type: state, default: wrecked}, leaves: entity_type, spares: part, victim: entity,
             fed_by: {type: condition, default: burning}}
  Driver:
    links:
      legs: {type: Legs, active: true}
      tow: {type: Legs, optional: true, doc: Whatever is hitched.}
  Armoured:

entities:
  Vehicle:
    abstract: true
    states: [parked, driving, {wrecked: {was: dead, doc: Beyond repair.}}]
    transitions: {parked: driving, driving: [parked, wrecked], wrecked: []}
    conditions: [stunned, {burning: {doc: On fire.}}]
    parts:
      legs: {type: Legs, <<: *moving, set: {speed: 3}}
      flames: {type: Flames, when: burning}
      horn: Armoured
  Enemy: {abstract: true, props: {side: red}}
  Gun:
  Tank:
    doc: Slow and heavy.
    was: Panzer
    retired: smoke
    extends: [Vehicle, Enemy]
    initial: driving
    without: horn
    transitions: {parked: [parked, driving, wrecked], wrecked: parked}
    props: {label: "T \"34\""}
    children:
      gun: {type: Gun, common: {pos: {x: 0.5}}, was: cannon}
    parts:
      legs: {type: Tracks, keep: true, set: {heading: {y: 7}, route: {append: [[[4, 5]]]}}}
      driver: {type: Driver, <<: *moving, link: {tow: trailer}}
      trailer: {slot: Moving, inactive_in: wrecked, doc: What it tows.}
      plates: {type: Armoured, enabled: false, before: legs}
  Truck: {extends: Vehicle}

queries:
  Soft: {all: Moving, none: [Armoured], doc: Easy targets.}
