types:
  Vec2: {fields: {x: float, y: float}}
  Mood: {enum: [calm, angry]}
  Layers: {flags: [wall, water, lava]}
  Stack: {fields: {item: Item, count: {type: int, default: 1}}}
data:
  Item: {fields: {}, entries: {key: {}, apple: {}}}
globals: {music: string}
common: {pos: Vec2, size: Vec2, angle: float}
interfaces: {Moving: {}}
components:
  Living:
    props: {speed: float}
    fields:
      hp: {type: int, default: 10, min: 1}
      mood: Mood
      crosses: {type: Layers, default: [water]}
      tint: uint32_t
      name: text
      shake: {type: float, local: true}
  Walker: {implements: Moving, fields: {pace: {type: float, default: 1}}}
  Patrol: {implements: Moving, fields: {path: {type: Vec2, list: true}, pause: float}}
  Bag: {fields: {stacks: {type: Stack, buffer: true}, name: string}}
  Lever: {fields: {opens: entity, script: string, needs: Item}}
entities:
  Goblin:
    was: Imp
    states: [idle, hunting]
    conditions: [stunned, blind]
    parts: {living: Living, moving: {slot: Moving, type: Walker}, bag: Bag}
  Door: {}
  Switch: {parts: {lever: Lever}}
relations:
  Guards: {from: Living}
