save: 1
globals: {score: 7, title: null, leader: e1_1, squad: [e1_1, e9_9, none], mood: 77, guarded: [{count: 1}]}
ids:
  "a": e1_1
entities:
  - type: Unit
    id: e1_1
    state: alive
    conditions: {stunned: 2}
    asleep: true
    common: {pos: {x: 0.1f, y: nan(0x7fc00001)}}
    parts:
      living: {type: Living, set: {hp: -5, foe: e2, orders: [{target: e256, note: "\u0001", escorts: [e2]}]}}
      moving: {type: none, enabled: false}
  - {type: Gun, id: e256, children: {sight: e2}}
  - type: Sample
    id: e2
    row: 512
    parent: e256
    parts:
      numbers: {type: Numbers, set: {i64: -9223372036854775808, wides: [-0, .inf, nan(0xfff0000000000001)]}}
      names: {type: Names, set: {text: {bytes: "ff21"}, teams: [9, red], layers: [wall, 64], next_state: "idle", spawns: 99}}
storage:
  entities: 3
  chunks:
    - [Unit, 4]
    - [Gun, 4]
    - [Sample, 4]
  free:
    - [257, 2, 5]
  spent:
    - [4, 3]
checksum: none
