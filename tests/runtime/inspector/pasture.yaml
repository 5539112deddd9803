types:
  Vec2: {fields: {x: float, y: float}}
  Mood: {enum: [calm, wary, afraid]}
  Marks: {flags: [shorn, tagged]}
  Gift: {one_of: {wool: int, bell: bool, songs: {type: string, list: true}}}
  Sprite: {c: void *}

globals: {day: int, motto: {type: text, default: Baa}}
common: {pos: Vec2}

data:
  Food: {fields: {worth: int}, entries: {grass: {worth: 1}, clover: {worth: 3}}}

interfaces:
  Ticking: {methods: {tick: }}

components:
  Living:
    props: {lifespan: {type: int, default: 12}}
    fields:
      hp: {type: int, default: 10, min: 0, max: 100, doc: Hit points.}
      name: {type: text, default: Dolly}
      mood: Mood
      marks: Marks
      likes: {type: Food, default: grass}
      tame: bool
      mate: entity
  Memory:
    fields:
      path: {type: Vec2, buffer: true, default: [[1, 2], [3, 4]]}
      fears: {type: int, map: entity}
      gift: Gift
      sprite: Sprite
  Grazing: {implements: Ticking, fields: {eaten: int}}
  Fleeing:
  Bell:

entities:
  Sheep:
    doc: Eats, unless it is afraid.
    states: [grazing, fleeing, dead]
    transitions: {grazing: [fleeing, dead], fleeing: [grazing, dead]}
    conditions: [stunned, hunting]
    parts:
      living: {type: Living, inactive_in: dead}
      memory: Memory
      grazing: {type: Grazing, active_in: grazing, unless: stunned}
      fleeing: {type: Fleeing, active_in: fleeing}
      collar: {slot: Bell}
  Wolf:
    conditions: hunting
    parts: {living: {type: Living, set: {name: Grey}}}
    children: {cub: Cub}
  Cub:
  Tuft: {parts: {collar: {slot: Bell}}}

relations:
  Hunts: {from: Living, to: Living, grants: hunting}

events:
  Bleated: {fields: {who: entity, says: string}}
