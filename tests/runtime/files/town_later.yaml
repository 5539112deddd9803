# v1/town.yaml after every change that a save outlives.
prefix: later
retired: [Ghost, Wand, curfew]
types:
  Place: {was: Point, fields: {z: {type: double, default: 3}, y: double, east: {type: double, was: x}}}
  Goods: {retired: gold, flags: [wool, {loaves: {was: bread}}, iron]}
  Trade: {retired: thief, enum: [idler, {cook: {was: baker}}, smith]}
globals:
  year: {type: int, default: 1200}
  weather: state
  leader: {type: entity, was: mayor}
  motto: string
  day: int64_t
common:
  place: {type: Place, was: at}
components:
  Hat: {fields: {size: {type: int, default: 7}}}
  Mallet: {was: Hammer, extends: Tool, fields: {weight: double}}
  Tool: {fields: {wear: {type: int, default: 50}}}
  Human:
    was: Person
    retired: mana
    fields:
      fears: entity_type
      sore: part
      plan: state
      scores: {type: int, array: 3, default: [9, 9, 9]}
      friends: {type: entity, list: true}
      goods: Goods
      former_trade: {type: Trade, default: smith}
      trade: {type: Trade, default: idler}
      luck: double
      money: {type: double, default: 99, was: wealth}
      age: {type: int, max: 20}
      name: string
      height: {type: int, default: 160}
      complaints: {type: condition, list: true}
entities:
  Fitting: {states: [shut, open]}
  House:
    retired: chimney
    children: {sign: Fitting, window: Fitting, gate: {type: Fitting, was: door}}
  Burgher:
    was: Citizen
    retired: [cursed, bewitched, aura]
    states: [strolling, {sleeping: {was: resting}}, working]
    conditions: [tired, {starving: {was: hungry}}]
    parts:
      boots: {type: Tool, set: {wear: 1}}
      hat: {type: Hat, enabled: false}
      fist: {slot: Tool, type: Tool, was: hand}
      person: Human
