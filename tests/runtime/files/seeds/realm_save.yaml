save: 2
shared:
  - [{x: 1, y: 2}, {x: 0.1f, y: -0}, {x: 0, y: 0}, {x: 0, y: 0}, {x: 0, y: 0}, {x: 0, y: 0}, {x: 0, y: 0}, {x: 0, y: 0}, {x: 0, y: 0}]
globals: {turn: 4, log: "Night falls", visits: {Hero: 1, Rock: 2}, tiles: [1, 2], floors: [steel, wood]}
scenes:
  opened: 1
  open:
    - number: 1
      name: "cellar"
      ids:
        "guard": e7
        "cook": e8
        "exit": e9
ids:
  "hero": e1
  "b": e2
  "a": e3
  "camp": e4
  "chief": e5
entities:
  - type: Hero
    id: e1
    row: 0
    born: 0
    common: {at: {x: 0, y: 0}, gold: 250}
    parts:
      living: {type: Living, set: {hp: 30}}
      bag: {type: Bag, set: {label: "Ada's", stacks: [{item: club, count: 2}, {item: sniper, count: 1}], prices: {club: 1, sniper: 90}, marks: [wet, cursed], charm: {at: {x: 1, y: 2}}}}
      hand: {type: Gun, set: {weapon: club}}
  - type: Goblin
    id: e2
    row: 0
    born: 1
    state: idle
    relations: {Hunts: e1, Rides: e3}
    common: {at: {x: 0, y: 0}, gold: 0}
    parts:
      living: {type: Living, set: {hp: 2}}
      mind: {type: Mind, set: {threat: {e1: 9, e2: 1, e3: 5}, ally: none, path: {$shared: 0}, routes: [{name: "home", stops: [e4, e3]}], motto: ""}}
      gun: {type: Gun, set: {weapon: rifle}}
      chase: {type: Chase}
  - type: Goblin
    id: e3
    row: 1
    born: 2
    state: idle
    relations: {Hunts: e1}
    related: {Hunts: 1}
    common: {at: {x: 0, y: 0}, gold: 0}
    parts:
      living: {type: Living, set: {hp: 10}}
      mind: {type: Mind, set: {threat: {}, ally: e10, path: {$shared: 0}, routes: [], motto: ""}}
      gun: {type: Gun, set: {weapon: rifle}}
      chase: {type: Chase}
    pinned: [living.hp]
  - type: Goblin
    id: e7
    row: 3
    born: 6
    scene: 1
    joined: 0
    state: idle
    relations: {Hunts: e1}
    related: {Hunts: 2}
    common: {at: {x: 0, y: 0}, gold: 0}
    parts:
      living: {type: Living, set: {hp: 1}}
      mind: {type: Mind, set: {threat: {e1: 8, e8: 1}, ally: e1, path: [], routes: [{name: "", stops: [e9]}], motto: ""}}
      gun: {type: Gun, set: {weapon: rifle}}
      chase: {type: Chase}
  - type: Camp
    id: e4
    row: 0
    born: 3
    children: {chief: e5, fire: e6}
    common: {at: {x: 0, y: 0}, gold: 0}
  - type: Goblin
    id: e5
    row: 2
    born: 4
    state: angry
    parent: e4
    common: {at: {x: 0, y: 0}, gold: 0}
    parts:
      living: {type: Living, set: {hp: 25}}
      mind: {type: Mind, set: {threat: {}, ally: none, path: [], routes: [], motto: ""}}
      gun: {type: Gun, set: {weapon: rifle}}
      chase: {type: Chase}
  - type: Rock
    id: e6
    row: 0
    born: 5
    parent: e4
    common: {at: {x: 0, y: 0}, gold: 0}
  - type: Rock
    id: e9
    row: 1
    born: 7
    scene: 1
    joined: 1
    common: {at: {x: 0, y: 0}, gold: 0}
  - type: Goblin
    id: e8
    row: 4
    born: 8
    state: idle
    parent: e9
    common: {at: {x: 0, y: 0}, gold: 0}
    parts:
      living: {type: Living, set: {hp: 2}}
      mind: {type: Mind, set: {threat: {}, ally: none, path: [], routes: [], motto: ""}}
      gun: {type: Gun, set: {weapon: rifle}}
      chase: {type: Chase}
storage:
  entities: 9
  free:
    - [10, 1, 1]
checksum: none
