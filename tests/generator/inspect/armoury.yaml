# Containers, C types, props, data, relations and events. depot.yaml has the other keys.
$schema: armoury.schema.json
types:
  Armour: {enum: [wood, steel]}
  Marks: {flags: [rare, cursed, bound]}
  Effect: {one_of: {damage: {type: int, default: 1}, spawn: entity_type, chain: Weapon}, doc: What a hit does.}
  Fixed: {c: long long, as: int64_t}
  Colour: {c: rgb, header: armoury.h, as: uint8_t, array: 3}
  Socket: {c: size_t, local: true}

globals: {title: {type: text, default: The pit}}

interfaces:
  Guarding:
    methods:
      armour: {returns: int, combine: sum}
      tick: {order: birth}

data:
  Weapon:
    doc: What a gun fires.
    retired: sling
    fields:
      range: {type: float, required: true, min: 0}
      tint: {type: uint32_t, default: 0xf0443a}
      versus: {type: int, map: Armour}
      effects: {type: Effect, list: true}
    entries:
      firearm: {abstract: true, versus: {wood: 50}}
      rifle: {extends: firearm, range: 5, effects: [{damage: 10}], was: musket}
      sniper: {extends: rifle, range: 1e2, versus: {steel: 20}, doc: From afar.}
      pistol: {range: 20, effects: [{chain: rifle}]}

components:
  Gun:
    props: {reload: {type: float, default: 0.5}}
    fields: {weapon: {type: Weapon, default: rifle}, marks: {type: Marks, default: [rare, bound]}, effect: Effect}
  Bag:
    implements: Guarding
    hooks: [create, restore]
    fields:
      label: {type: text, default: Satchel}
      coins: {type: int, buffer: true, default: [1, 2], max: 99}
      threat: {type: int, map: entity}
      weight: {type: Fixed, default: 0x10}
      colour: {type: Colour, default: [255, 128]}
      socket: Socket
      shake: {type: float, local: true}
      drops: {type: entity_type, of: Gun}
      inflicts: {type: condition, of: any}
  Hunter:

entities:
  Armed:
    abstract: true
    states: [idle, firing]
    conditions: [hunting, angry]
    parts:
      gun: {type: Gun, when: {any: [hunting, angry]}, set: {reload: 2}}
  Turret: {extends: Armed, children: {crate: Crate}}
  Crate: {parts: {bag: Bag}}
  Knight:
    extends: Armed
    parts:
      gun: {set: {weapon: sniper, marks: {remove: bound}}}
      bag: {type: Bag, set: {coins: {append: [3]}, drops: Turret}}
      hunter: Hunter
    children:
      squire: {type: Turret, state: firing, parts: {gun: {set: {weapon: pistol}, enabled: false}},
               children: {crate: {parts: {bag: {set: {label: Spares}}}}}}

relations:
  Hunts: {from: Hunter, to: Guarding, grants: hunting, if_lost: destroy, was: Chases}

events:
  Hit: {fields: {victim: entity, by: Weapon}, doc: Someone was hit.}

queries:
  Shooters: {any: [Gun, Hunter], optional: Bag, states: firing}
  Bags: {all: Bag, spans: true}
