types:
  Vec2: {fields: {x: float, y: float}}
  Effect: {one_of: {damage: int, spawn: entity_type, chain: Weapon, push: Vec2}}
  Wide: {c: WideNumbers, header: runtime/content/wide.h, as: float, array: 4}

data:
  Armour: {doc: What a blow lands on., fields: {}, entries: {wood: {}, steel: {}}}
  Weapon:
    fields:
      range: {type: float, required: true}
      tint: Wide
      versus: {type: int, map: Armour}
      effects: {type: Effect, list: true}
    entries:
      firearm: {abstract: true, effects: [{damage: 10}]}
      rifle: {doc: The usual one., extends: firearm, range: 5, versus: {steel: 20, wood: 50}}
      sniper: {extends: rifle, range: 9, tint: [1, 2, 3, 4], effects: {append: [{chain: arc}]}}
      arc: {range: 1, effects: [{chain: sniper}, {spawn: Bat}]}
  Unused: {fields: {n: int}}

globals:
  wave: {type: int, default: 1}
  title: {type: text, default: Lair}
  shake: {type: float, local: true}
common: {scale: {type: float, default: 1}}
props: {worth: int}

interfaces:
  Moving:
    methods:
      move: {args: {dt: float}}
      pace: {returns: float}
      tinted: {args: {tint: Wide}}

components:
  Mover:
    implements: Moving
    hooks: [create, destroy]
    props: {speed: {type: float, default: 1}}
    fields: {travelled: float}
  Flyer: {extends: Mover, props: {ceiling: {type: int, default: 30}}}
  Hopper: {extends: Mover}
  Armoured: {props: {armour: {type: Armour, default: wood}}}
  Gun:
    fields:
      weapon: {type: Weapon, default: rifle}
      name: {type: string, default: Bess}
      note: string
      label: {type: text, default: Mine}
      aim: {type: Vec2, array: 2, default: [[0, 0], [0, 3]]}
      tint: {type: Wide, default: [0, 7]}
      shells: {type: int, buffer: true, default: [1]}
      effect: {type: Effect, default: {push: [0, 2]}}

entities:
  Bat:
    props: {worth: 5}
    parts:
      walk: {type: Mover, set: {speed: 2}}
      fly: {type: Flyer, set: {speed: 8, ceiling: 99}}
      hide: {type: Armoured, set: {armour: steel}}
  Rat:
    parts:
      legs: {slot: Moving, type: Mover, set: {speed: 4, travelled: 1}}
  Guard:
    parts: {gun: Gun}

relations:
  Hunts: {doc: Follows its prey.}

events:
  Hit: {fields: {at: Vec2}}
