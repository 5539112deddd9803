# For the tests of relations, events, scenes, clones and the order of birth.
hasa: 1

types:
  Note: {fields: {text: string, about: {type: entity, list: true}}}
  Order: {one_of: {wait: int, follow: entity, say: string}}

common: {id: int}

interfaces:
  Acting:
    methods:
      act: {order: birth}
  Flocking:
    methods:
      flock: {parallel: true}

components:
  Living:
    implements: [Acting, Flocking]
    hooks: [create, destroy]
    fields: {hp: {type: int, default: 3}}
  Hunter: {}
  Chasing: {hooks: [activate, deactivate]}
  Roaming: {hooks: [activate, deactivate]}
  Mind:
    fields:
      name: text
      pal: entity
      order: Order
      herd: {type: entity, buffer: true}
      grudges: {type: int, map: entity}
      notes: {type: Note, list: true}
      shake: {type: int, local: true, default: 7}

entities:
  Stone: {}
  Sheep:
    parts: {living: Living}
  Wolf:
    conditions: [hunting]
    parts:
      living: Living
      hunter: Hunter
      chasing: {type: Chasing, when: hunting}
      roaming: {type: Roaming, unless: hunting}
  Shepherd:
    states: [walking, resting]
    conditions: [wet]
    parts:
      mind: Mind
      tool: {slot: Mind}
      habit: {slot: Roaming, type: Roaming}
    children:
      lamb: Sheep
      dog: Wolf

relations:
  Hunts: {from: Hunter, to: Living, grants: hunting}
  Stalks: {from: Hunter, grants: hunting}
  Rides: {to: Acting, if_lost: destroy}

events:
  Hit: {fields: {victim: entity, damage: int}}
  Said: {fields: {words: string, notes: {type: Note, list: true}, order: Order}}
  Dawn: {}
