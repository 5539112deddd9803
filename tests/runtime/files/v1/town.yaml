# The schema of town.save.yaml, a version 1 save that every release must open. Edit neither.
types:
  Trade: {enum: [smith, baker, thief]}
  Goods: {flags: [iron, bread, gold]}
  Point: {fields: {x: float, y: float}}
globals:
  day: int
  motto: string
  mayor: entity
  weather: state
  curfew: bool
common:
  at: Point
components:
  Person:
    fields:
      name: string
      age: uint8_t
      wealth: {type: float, default: 10}
      luck: double
      trade: Trade
      former_trade: Trade
      goods: Goods
      friends: {type: entity, list: true}
      scores: {type: int16_t, array: 2}
      plan: state
      sore: part
      fears: entity_type
      mana: int
  Tool: {fields: {wear: int}}
  Hammer: {extends: Tool, fields: {weight: int}}
  Wand: {extends: Tool, fields: {charge: int}}
  Hat: {}
entities:
  Citizen:
    states: [working, resting, cursed]
    conditions: [hungry, bewitched]
    parts:
      person: Person
      hand: {slot: Tool, type: Tool}
      hat: Hat
      aura: Wand
  House:
    children: {door: Fitting, chimney: Fitting, sign: Fitting}
  Fitting: {}
  Ghost:
    children: {chain: Fitting}
