# Every feature once. faults_test.c finds its values in the generated code, so each number stands only once.
types:
  Team: {enum: {blue: 1, red: 5}}
  Vec2: {fields: {x: float, y: float}}
  Stop: {fields: {name: string, at: Vec2, waits: {type: int, list: true}}}
  Roads: {flags: [lane, track, motorway]}
  Job: {one_of: {wait: int, haul: Goods}}

data:
  Goods:
    fields: {price: int, tolls: {type: int, map: Team}}
    entries: {coal: {price: 915, tolls: {red: 916}}, ore: {extends: coal}}

globals: {score: {type: int, default: 901}, roads: {type: Roads, default: [lane, motorway]}}
common: {pos: Vec2, team: Team}
props: {weight: int, texture: string}

interfaces:
  Acting:
    methods:
      act: {args: {dt: float, boost: {type: float, doc: Added to the speed.}}, doc: Runs once in a frame.}
      rest: {args: {dt: float, boost: float}}
      power: {returns: int, default: 902}
      noise: {returns: int, combine: sum}
      honk: {order: birth}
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
    props: {torque: {type: int, default: 917}}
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
    fields:
      skill: int
      name: {type: text, default: Mo}
      jobs: {type: Job, buffer: true, default: [{haul: ore}]}
    links: {lamp: Lamp, sight: {type: Sight, optional: true}}
  Sight: {implements: Aiming, hooks: [create, destroy], fields: {zoom: int}}
  Armour: {}
  Winch: {hooks: [create, restore], fields: {rope: int}}

entities:
  Turret:
    states: [idle, firing]
    parts: {sight: Sight, flash: {type: Lamp, active_in: firing}}
  Crate: {}
  Crane:
    conditions: [lifting, tested]
    parts: {winch: {type: Winch, when: {any: [lifting, tested]}}}
  Truck:
    states: [parked, driving, wrecked]
    transitions: {parked: driving, driving: [parked, wrecked]}
    conditions: [stunned, burning]
    common: {pos: [908, 0]}
    props: {weight: 909, texture: truck.png}
    children:
      gun: {type: Turret, common: {pos: [0, 910]}, state: firing, parts: {sight: {set: {zoom: 918}}}}
      load: Crate
    parts:
      engine:
        type: Turbo
        active_in: driving
        unless: stunned
        set: {speed: 911, torque: 919, route: [{name: harbour, waits: [912, 913]}]}
      front: {type: Lamp, keep: true}
      rear: {type: Lamp, when: burning, set: {glow: 914}}
      driver: {type: Driver, inactive_in: wrecked, link: {lamp: front}}
      sight: {slot: Aiming}
      spare: {slot: Acting, link: {lamp: rear}}
      armour: {type: Armour, enabled: false}

queries:
  Exposed: {all: Engine, none: Armour}
  Lit: {any: [Lamp, Sight], optional: Driver, states: [parked, firing]}
  Engines: {all: Engine, spans: true}

relations:
  Lifts: {from: Winch, grants: lifting}
  Rides: {to: Engine, if_lost: destroy}

events:
  Crash: {fields: {force: {type: int, default: 920}}}
