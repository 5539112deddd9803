save: 2
of: scene
ids:
  "guard": e7
  "cook": e8
  "exit": e9
entities:
  - type: Goblin
    id: e7
    row: 3
    born: 0
    state: idle
    relations: {Hunts: {outside: "hero"}}
    common: {at: {x: 0, y: 0}, gold: 0}
    parts:
      living: {type: Living, set: {hp: 1}}
      mind: {type: Mind, set: {threat: {"{outside: hero}": 8, e8: 1}, ally: {outside: "hero"}, path: [], routes: [{name: "", stops: [e9]}], motto: ""}}
      gun: {type: Gun, set: {weapon: rifle}}
      chase: {type: Chase}
  - type: Rock
    id: e9
    row: 1
    born: 1
    common: {at: {x: 0, y: 0}, gold: 0}
  - type: Goblin
    id: e8
    row: 4
    born: 2
    state: idle
    parent: e9
    common: {at: {x: 0, y: 0}, gold: 0}
    parts:
      living: {type: Living, set: {hp: 2}}
      mind: {type: Mind, set: {threat: {}, ally: none, path: [], routes: [], motto: ""}}
      gun: {type: Gun, set: {weapon: rifle}}
      chase: {type: Chase}
checksum: 1b411071a3930ca4
