# v2/realm.yaml after many changes, with which its saves must still open.
prefix: saga
retired: [Rock, Rides, Gun, gold]
types:
  Armour: {enum: [{oak: {was: wood}}, cloth], retired: steel}
  Marks: {flags: [lit, cursed], retired: wet}
  Corner: {fields: {x: float, y: float}}
  Stack: {fields: {item: {type: Weapon, default: rifle}, count: int64_t}}
  Route: {fields: {name: string, stops: {type: entity, list: true}}}
  Effect:
    one_of: {heal: int, damage: int, place: {type: Corner, was: at}, spawn: entity_type, chain: {type: Weapon, default: rifle}}

data:
  Weapon:
    retired: club
    fields: {range: float}
    entries: {longbow: {was: sniper}, rifle: {}}

globals:
  turn: {type: int, local: true, default: 77}
  log: string
  visits: {type: double, map: entity_type}
  tiles: {type: int, buffer: true}
  floors: {type: Armour, list: true}

common:
  at: Corner
  health: {type: int, was: living.hp}

components:
  Living:
    hooks: activate
  Purse:
    hooks: [create, activate]
    fields: {coins: {type: int, was: common.gold}}
  Bag:
    props: {marks: Marks}
    fields:
      label: text
      stacks: {type: Stack, list: true}
      prices: {type: int, map: Weapon}
      charm: Effect
  Mind:
    fields:
      threat: {type: int, map: entity}
      ally: entity
      path: {type: Corner, buffer: true}
      routes: {type: Route, list: true}
      motto: text
  Bow: {fields: {draw: {type: int, default: 2}, weapon: {type: Weapon, default: longbow}}}

relations:
  Stalks: {was: Hunts, from: Mind, to: Living}

entities:
  Hero:
    parts: {living: Living, purse: Purse, bag: Bag, hand: {slot: Bow, type: Bow}}
  Goblin: {abstract: true}
  Orc:
    extends: Goblin
    was: Goblin
    retired: [chase, hunting]
    states: [idle, angry]
    parts: {living: Living, mind: Mind, gun: Bow}
  Camp:
    children: {flag: Torch, chief: Orc, fire: Torch}
  Torch: {parts: {purse: Purse}}
