# Every feature once. faults_test.c finds its values in the generated code, so each number stands only once.
types:
  Team: {enum: {blue: 1, red: 5}}
  Vec2: {fields: {x: float, y: float}}
  Stop: {fields: {name: string, at: Vec2, waits: {type: int, list: true}}}

globals: {score: {type: int, default: 901}}
common: {pos: Vec2, team: Team}
props: {weight: int, texture: string}

interfaces:
  Acting:
    methods:
      act: {args: {dt: float, boost: {type: float, doc: Added to the speed.}}, doc: Runs once in a frame.}
      rest: {args: {dt: float, boost: float}}
      power: {returns: int, default: 902}
  Aiming:
    methods:
      aim:
        args:
          at: {type: Vec2, pass: in}
          spread: {type: float, array: 2}
          label: string
          hit: {type: Vec2, pass: out}
        returns: Stop
        default: {name: nowhere, at: [.inf, 0], waits: [903]}

components:
  Engine:
    doc: Drives a truck.
    implements: Acting
    hooks: [create, destroy, activate, deactivate]
    fields:
      speed: {type: float, default: 904}
      gears: {type: int, array: 1000, default: [905, 906]}
  Turbo:
    extends: Engine
    overrides: act
    hooks: [create, activate, deactivate]
    fields: {route: {type: Stop, list: true}}
  Lamp: {hooks: [activate, deactivate], fields: {glow: {type: int, default: 907}}}
  Driver:
    implements: Acting
    sets_states: parked
    fields: {skill: int}
    links: {lamp: Lamp, sight: {type: Sight, optional: true}}
  Sight: {implements: Aiming, hooks: [create, destroy], fields: {zoom: int}}
  Armour: {}

entities:
  Turret:
    states: [idle, firing]
    parts: {sight: Sight, flash: {type: Lamp, active_in: firing}}
  Crate: {}
  Truck:
    states: [parked, driving, wrecked]
    transitions: {parked: driving, driving: [parked, wrecked]}
    conditions: [stunned, burning]
    common: {pos: [908, 0]}
    props: {weight: 909, texture: truck.png}
    children:
      gun: {type: Turret, common: {pos: [0, 910]}}
      load: Crate
    parts:
      engine:
        type: Turbo
        active_in: driving
        unless: stunned
        set: {speed: 911, route: [{name: harbour, waits: [912, 913]}]}
      front: {type: Lamp, keep: true}
      rear: {type: Lamp, when: burning, set: {glow: 914}}
      driver: {type: Driver, inactive_in: wrecked, link: {lamp: front}}
      sight: {slot: Aiming}
      spare: {slot: Acting, link: {lamp: rear}}
      armour: {type: Armour, enabled: false}

queries:
  Exposed: {all: Engine, none: Armour}
