save: 1
globals: {day: 12, motto: "Grüß \"Gott\"\n", mayor: e256_1, weather: resting, curfew: true}
ids:
  "ann": e256_1
  "bo": e257
  "cy": e2
  "ghost": e1024
  "home": e512
entities:
  - type: Citizen
    id: e2
    row: 259
    state: working
    common: {at: {x: 0, y: 0}}
    parts:
      person: {type: Person, set: {name: {bytes: "ff21"}, age: 0, wealth: nan(0x7f800001), luck: -.inf, trade: 40, former_trade: smith, goods: [iron, 256], friends: [], scores: [0, 0], plan: none, sore: none, fears: none, mana: 0}}
      hand: {type: none}
      hat: {type: Hat}
      aura: {type: Wand, set: {wear: 0, charge: 0}}
  - type: House
    id: e512
    children: {door: e3, chimney: e4, sign: none}
    common: {at: {x: 0, y: 0}}
  - type: Fitting
    id: e3
    parent: e512
    common: {at: {x: 0, y: 0}}
  - type: Fitting
    id: e4
    parent: e512
    common: {at: {x: 0, y: 0}}
  - type: Citizen
    id: e256_1
    state: resting
    conditions: {hungry: 2, bewitched: 1}
    parent: e512
    common: {at: {x: 0.1f, y: -0}}
    parts:
      person: {type: Person, set: {name: "Ann", age: 200, wealth: 10, luck: 0.1, trade: baker, former_trade: thief, goods: [iron, bread, gold], friends: [e257, e258, e1024, e256_1], scores: [-1, 2], plan: resting, sore: hand, fears: Citizen, mana: 4}}
      hand: {type: Hammer, set: {wear: 0, weight: 3}}
      hat: {type: Hat}
      aura: {type: Wand, set: {wear: 0, charge: 0}}
  - type: Ghost
    id: e1024
    children: {chain: e768}
    common: {at: {x: 0, y: 0}}
  - type: Fitting
    id: e768
    parent: e1024
    common: {at: {x: 0, y: 0}}
  - type: Citizen
    id: e257
    state: cursed
    asleep: true
    parent: e1024
    common: {at: {x: 0, y: 0}}
    parts:
      person: {type: Person, set: {name: null, age: 0, wealth: 10, luck: 0, trade: smith, former_trade: smith, goods: [], friends: [], scores: [0, 0], plan: cursed, sore: none, fears: Ghost, mana: 0}}
      hand: {type: Wand, set: {wear: 8, charge: 5}}
      hat: {type: Hat, enabled: false}
      aura: {type: Wand, set: {wear: 0, charge: 0}}
storage:
  entities: 8
  chunks:
    - [Fitting, 4]
    - [Citizen, 4]
    - [House, 4]
    - [Fitting, 12]
    - [Ghost, 4]
  free:
    - [258, 1, 1]
  spent:
    - [1, 1]
checksum: b54d123e8ee45e47
