save: 2
mods: ["frost"]
globals: {turn: 4, log: "Night falls", visits: {Hero: 1, Rock: 2}, tiles: [1, 2], floors: [steel, wood]}
scenes:
  opened: 1
ids:
  "hero": none
  "b": none
  "a": none
  "camp": none
  "chief": none
  "frost": e1_1
entities:
  - type: FrostGoblin
    id: e1_1
    row: 0
    born: 0
    state: angry
    common: {at: {x: 0, y: 0}, gold: 0}
    parts:
      living: {type: Living, set: {hp: 12}}
      mind: {type: Mind, set: {threat: {}, ally: none, path: [], routes: [], motto: ""}}
      gun: {type: Gun, set: {weapon: icicle}}
      chase: {type: Chase, enabled: false}
storage:
  entities: 1
  free:
    - [2, 9, 1]
checksum: 7dc01d693d9c77e9
