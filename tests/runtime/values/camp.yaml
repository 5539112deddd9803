# Every kind of value, and every kind of thing that an entity has besides its values.
prefix: camp

types:
  Point: {fields: {x: float, y: float}}
  Rank: {enum: {private: 2, captain: 5}}
  Marks: {flags: [red, green]}
  Stack: {fields: {item: Weapon, count: {type: int, default: 1}, note: string}}
  Stop: {fields: {at: Point, name: string, branches: {type: Stop, list: true}}}
  Effect: {one_of: {damage: int, say: string, push: Point, path: {type: int16_t, list: true}}}
  Handle: {c: void *}
  Flag: {fields: {name: string, flutter: {type: int, local: true, default: 3}, texture: Handle}}
  Wide: {c: CampWideNumber, header: runtime/values/wide.h, fields: {lanes: {type: double, array: 8}}}

data:
  Weapon:
    fields: {range: float, cry: {type: string, default: Charge}}
    entries: {club: {range: 1}, bow: {range: 9}}

globals:
  day: int
  title: {type: text, default: Day one}
  log: {type: int, buffer: true, default: [4, 5]}
  motto: {type: string, default: Be prepared}
  tiles: {type: uint8_t, list: true}
  flags: {type: Flag, list: true}
  shake: {type: float, local: true}
  device: Handle
common:
  at: Point
  nickname: text

interfaces:
  Living:
    methods:
      live: {args: {dt: float}, order: birth}
      rest: {}
      sort: {parallel: true}

components:
  Bag:
    implements: Living
    fields:
      label: {type: text, default: Satchel}
      stacks: {type: Stack, buffer: true, default: [{item: club}]}
      threat: {type: int, map: entity}
      prices: {type: Point, map: int8_t, default: {3: [1, 2], -1: [3, 4]}}
      ranks: {type: Rank, buffer: true}
      wides: {type: Wide, buffer: true}
      effects: {type: Effect, buffer: true}
      scratch: {type: int, buffer: true, local: true, default: [7]}
  Notes:
    fields:
      name: {type: string, default: nobody}
      route: {type: Stop, list: true, default: [{name: pond}]}
      effect: Effect
      rank: Rank
      marks: Marks
      seen: bool
      tiny: int8_t
      huge: uint64_t
      exact: double
      friend_of: entity
      prey: entity_type
      cells: {type: int16_t, array: 40}
      pair: {type: Point, array: 2}
      flags: {type: Flag, list: true}
      last_said: {type: string, local: true}
      cache: {type: int, local: true, default: 11}
      texture: Handle
  Body:
    hooks: [create, destroy, activate, deactivate, restore]
    fields:
      speed: {type: float, default: 1}
      sound: {type: string, default: thud}
      wakings: int
      handle: Handle
  Lamp:
    hooks: [create, destroy]
    fields: {oil: int}

relations:
  Hunts: {from: Bag, to: Notes, grants: hunting}

events:
  Step: {fields: {who: entity}}

entities:
  Hero:
    states: [awake, asleep]
    conditions: [hunting, wet]
    parts:
      bag: {type: Bag, keep: true}
      notes: {type: Notes, set: {cache: 12}}
      spare: {slot: Bag}
  Mule:
    conditions: [hunting]
    parts:
      bag: {type: Bag, keep: true, set: {label: Pannier}}
  Crate:
    states: [awake, asleep]
    parts:
      body: {type: Body, active_in: awake}
      notes: Notes
  Lantern:
    parts: {lamp: Lamp}
  Wagon:
    children: {mule: Mule, load: Crate}
  Pebble: {}
