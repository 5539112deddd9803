# The schema of the version 2 saves and of the mod beside it, which every release must open. Edit none of them.
types:
  Armour: {enum: [cloth, wood, steel]}
  Marks: {flags: [wet, lit, cursed]}
  Fixed: {c: int32_t, as: int32_t}
  Corner: {fields: {x: float, y: float}}
  Stack: {fields: {item: Weapon, count: {type: int, default: 1, min: 1}}}
  Route: {fields: {name: string, stops: {type: entity, list: true}}}
  Effect:
    one_of: {damage: {type: int, default: 3}, heal: {type: int, default: 7}, spawn: entity_type, chain: Weapon, at: Corner}

data:
  Weapon:
    fields:
      range: {type: float, default: 1, max: 20}
      title: string
      versus: {type: int, map: Armour}
      effects: {type: Effect, list: true}
    entries:
      club: {effects: [{damage: 2}]}
      rifle: {range: 5, versus: {wood: 50}, effects: [{damage: 10}]}
      sniper: {extends: rifle, range: 9}

globals:
  turn: int
  log: {type: text, default: Welcome}
  visits: {type: int, map: entity_type}
  tiles: {type: uint8_t, list: true}
  floors: {type: Armour, buffer: true}
  shake: {type: float, local: true, default: 1}

common:
  at: Corner
  gold: Fixed

props:
  danger: int

interfaces:
  Acting: {methods: {act: {order: birth}}}

components:
  Living:
    hooks: [create, activate, destroy]
    implements: Acting
    props: {most: {type: int, default: 10}}
    fields:
      hp: {type: int, default: 10, min: 0}
      flash: {type: int, local: true, default: 4}
  Bag:
    fields:
      label: {type: text, default: Satchel}
      stacks: {type: Stack, buffer: true}
      prices: {type: int, map: Weapon, default: {club: 1}}
      marks: Marks
      charm: Effect
  Mind:
    fields:
      threat: {type: int, map: entity}
      ally: entity
      path: {type: Corner, list: true}
      routes: {type: Route, list: true}
      motto: string
  Gun:
    fields: {weapon: {type: Weapon, default: rifle}}
  Chase: {}

relations:
  Hunts: {from: Mind, to: Living, grants: hunting}
  Rides: {from: Living, if_lost: destroy}

entities:
  Hero:
    parts: {living: {type: Living, set: {hp: 30, most: 30}}, bag: Bag, hand: {slot: Gun}}
  Goblin:
    states: [idle, angry]
    conditions: [hunting]
    props: {danger: 2}
    parts: {living: Living, mind: Mind, gun: Gun, chase: {type: Chase, when: hunting}}
  Camp:
    children:
      chief: {type: Goblin, state: angry, parts: {living: {set: {hp: 25}}}}
      fire: Rock
  Rock: {}
