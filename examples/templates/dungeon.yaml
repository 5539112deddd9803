# A small game that play.lua drives, through the bindings that lua.c.mustache makes.
types:
  Vec2: {fields: {x: float, y: float}}
  Element: {enum: [steel, fire]}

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
      legs: Runner
