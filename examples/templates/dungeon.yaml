# A small game that play.lua drives, through the bindings that lua.c.mustache makes.
types:
  Vec2: {fields: {x: float, y: float}}
  Element: {enum: [steel, fire]}
  Gold: {c: long long, as: int64_t}
  Order: {one_of: {wait: int, walk: Vec2}}

data:
  Weapon: {fields: {damage: int}, entries: {club: {damage: 3}, axe: {damage: 5}}}

interfaces:
  Vulnerable:
    methods:
      hurt: {args: {amount: int, element: Element}, returns: int, doc: Gives the hit points that are left.}

components:
  Living:
    implements: Vulnerable
    sets_states: dead
    fields:
      name: string
      hp: {type: int, default: 10}
      weakness: {type: Element, default: fire, doc: It does double damage.}
  Mind:
    fields: {motto: text, weapon: {type: Weapon, default: club}, purse: Gold, order: Order}
  Walker:
    fields:
      heading: {type: Vec2, default: [1, 0]}
  Runner:
    extends: Walker
    fields:
      stamina: {type: float, default: 2.5}

entities:
  Troll:
    states: [alive, dead]
    transitions: {alive: dead}
    conditions: shielded
    parts:
      living: {type: Living, active_in: alive, unless: shielded, set: {name: troll, hp: 30}}
      mind: Mind
      legs: Runner
