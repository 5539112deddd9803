save: 1
globals: {score: 0, gravity: {x: 0, y: -10}, title: "café", leader: none, squad: [e1, e512], mood: none, tree: {branches: []}, guarded: [{count: 0}, {count: 0}]}
ids:
  "a": e1
  "b": e512
entities:
  - type: Unit
    id: e3
    row: 1
    state: idle
    common: {pos: {x: 1, y: 2}}
    parts:
      living: {type: Living, set: {hp: 20, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      moving: {type: Walker, set: {speed: 4}}
      shield: {type: Shield, enabled: false}
  - type: Unit
    id: e3074
    row: 2
    state: alive
    common: {pos: {x: 1, y: 2}}
    parts:
      living: {type: Living, set: {hp: 20, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      moving: {type: Walker, set: {speed: 4}}
      shield: {type: Shield, enabled: false}
  - type: Unit
    id: e1
    row: 3
    state: alive
    common: {pos: {x: 1, y: 2}}
    parts:
      living: {type: Living, set: {hp: 20, foe: none, orders: [{target: e512, priority: 5, note: "go", escorts: [e1, e512]}], order: {target: none, priority: 5, note: "", escorts: []}}}
      moving: {type: Walker, set: {speed: 4}}
      shield: {type: Shield, enabled: false}
  - type: Unit
    id: e4
    state: alive
    asleep: true
    common: {pos: {x: 1, y: 2}}
    parts:
      living: {type: Living, enabled: false, set: {hp: 20, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      moving: {type: Follower, set: {gap: 0}}
      shield: {type: Shield, enabled: false}
  - type: Gun
    id: e3072_1
    row: 257
    parent: e4
    children: {sight: e1543_1}
    common: {pos: {x: 0, y: 9}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Twins
    id: e1543_1
    row: 3329
    state: whole
    parent: e3072_1
    common: {pos: {x: 0, y: 0}}
    parts:
      left: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      right: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      legs: {type: none}
      arms: {type: none}
      fins: {type: none}
  - type: Tank
    id: e512
    children: {gun: e256, flag: none}
    common: {pos: {x: 0, y: 0}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Tank
    id: e256
    row: 514
    parent: e512
    children: {gun: e2561, flag: e1544}
    common: {pos: {x: 0, y: 9}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Tank
    id: e2561
    row: 513
    parent: e256
    children: {gun: e2818, flag: e1545_1}
    common: {pos: {x: 0, y: 9}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Gun
    id: e2818
    row: 256
    parent: e2561
    children: {sight: e1536_2}
    common: {pos: {x: 0, y: 9}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Marker
    id: e1536_2
    parent: e2818
    common: {pos: {x: 0, y: 0}}
  - type: Marker
    id: e1545_1
    parent: e2561
    common: {pos: {x: 0, y: 0}}
  - type: Marker
    id: e1544
    row: 768
    parent: e256
    common: {pos: {x: 0, y: 0}}
  - type: Marker
    id: e1024_1
    row: 1537
    parent: e512
    common: {pos: {x: 0, y: 0}}
  - type: Tank
    id: e1792
    row: 515
    children: {gun: e2048, flag: e1541}
    common: {pos: {x: 0, y: 0}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Gun
    id: e2048
    parent: e1792
    children: {sight: e1540}
    common: {pos: {x: 0, y: 9}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Rock
    id: e1540
    row: 2305
    parent: e2048
    common: {pos: {x: 0, y: 0}}
    parts:
      moving: {type: Follower, set: {gap: 0}}
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Marker
    id: e1541
    row: 1539
    asleep: true
    parent: e1792
    common: {pos: {x: 0, y: 0}}
  - type: Marker
    id: e2
    row: 771
    common: {pos: {x: 1, y: 2}}
  - type: Rock
    id: e515_2
    row: 1024
    common: {pos: {x: 0, y: 0}}
    parts:
      moving: {type: none}
      living: {type: Living, set: {hp: 10, foe: e2306, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Rock
    id: e1026
    common: {pos: {x: 0, y: 0}}
    parts:
      moving: {type: Follower, set: {gap: 0}}
      living: {type: Living, set: {hp: 10, foe: e259, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Gun
    id: e259
    parent: e1026
    children: {sight: none}
    common: {pos: {x: 0, y: 0}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Rock
    id: e1027_1
    common: {pos: {x: 0, y: 0}}
    parts:
      moving: {type: none}
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Sample
    id: e1280_1
    common: {pos: {x: 0, y: 0}}
    parts:
      numbers: {type: Numbers, set: {yes: false, whole: 0, i8: 0, i16: 0, i32: 0, i64: -35222652617970175, u8: 0, u16: 0, u32: 0, u64: 18446744072674192379, single: 185606750f, wide: 7.117481669999978e-302, singles: [], wides: []}}
      names: {type: Names, set: {text: "null", texts: ["first"], team: blue, teams: [red, red, red], layers: [bullet], next_state: 8, cures: "burning", weak_part: "living", spawns: Tank}}
  - type: Sample
    id: e1281_1
    common: {pos: {x: 0, y: 0}}
    parts:
      numbers: {type: Numbers, set: {yes: false, whole: 0, i8: 0, i16: 0, i32: 0, i64: -1318753136396833236, u8: 0, u16: 0, u32: 0, u64: 18446744073056551154, single: 168676750f, wide: 7.714479289999977e-302, singles: [], wides: []}}
      names: {type: Names, set: {text: null, texts: ["first"], team: 3, teams: [red, red, red], layers: [bullet, 8], next_state: none, cures: 3, weak_part: "moving", spawns: none}}
  - type: Sample
    id: e257
    row: 1282
    asleep: true
    common: {pos: {x: 0, y: 0}}
    parts:
      numbers: {type: Numbers, set: {yes: false, whole: 0, i8: 0, i16: 0, i32: 0, i64: -77085380139424068, u8: 0, u16: 0, u32: 0, u64: 18446744073592701669, single: 253306420f, wide: 2.7397840799999916e-302, singles: [], wides: []}}
      names: {type: Names, set: {text: null, texts: ["first"], team: blue, teams: [red, red, red], layers: [8], next_state: default, cures: none, weak_part: "living", spawns: 9}}
  - type: Sample
    id: e1283_1
    common: {pos: {x: 0, y: 0}}
    parts:
      numbers: {type: Numbers, set: {yes: false, whole: 0, i8: 0, i16: 0, i32: 0, i64: 0, u8: 0, u16: 0, u32: 0, u64: 0, single: 0, wide: 0, singles: [], wides: []}}
      names: {type: Names, set: {text: "plain", texts: ["first"], team: red, teams: [red, red, red], layers: [], next_state: none, cures: none, weak_part: none, spawns: none}}
  - type: Marker
    id: e768_1
    row: 1540
    common: {pos: {x: 0, y: 0}}
  - type: Marker
    id: e1542
    common: {pos: {x: 0, y: 0}}
  - type: Marker
    id: e1282
    row: 1544
    common: {pos: {x: 0, y: 0}}
  - type: Marker
    id: e1547
    common: {pos: {x: 0, y: 0}}
  - type: Twins
    id: e2305
    row: 1793
    state: whole
    common: {pos: {x: 0, y: 0}}
    parts:
      left: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      right: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      legs: {type: none}
      arms: {type: none}
      fins: {type: none}
  - type: Twins
    id: e1794
    state: whole
    common: {pos: {x: 0, y: 0}}
    parts:
      left: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      right: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      legs: {type: none}
      arms: {type: none}
      fins: {type: none}
  - type: Twins
    id: e1795
    state: whole
    common: {pos: {x: 0, y: 0}}
    parts:
      left: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      right: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      legs: {type: none}
      arms: {type: none}
      fins: {type: none}
  - type: Gun
    id: e2051
    children: {sight: e3329}
    common: {pos: {x: 0, y: 0}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Marker
    id: e3329
    row: 1543
    parent: e2051
    common: {pos: {x: 0, y: 0}}
  - type: Rock
    id: e2304
    common: {pos: {x: 0, y: 0}}
    parts:
      moving: {type: none}
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Rock
    id: e2306
    common: {pos: {x: 0, y: 0}}
    parts:
      moving: {type: none}
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Rock
    id: e2307
    common: {pos: {x: 0, y: 0}}
    parts:
      moving: {type: Follower, set: {gap: 0}}
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Rock
    id: e2308
    common: {pos: {x: 0, y: 0}}
    parts:
      moving: {type: none}
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Tank
    id: e2560
    children: {gun: e2049, flag: e1539_1}
    common: {pos: {x: 0, y: 0}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Gun
    id: e2049
    parent: e2560
    children: {sight: e1538_1}
    common: {pos: {x: 0, y: 9}}
    parts:
      living: {type: Living, enabled: false, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Marker
    id: e1538_1
    parent: e2049
    common: {pos: {x: 0, y: 0}}
  - type: Marker
    id: e1539_1
    row: 1541
    parent: e2560
    common: {pos: {x: 0, y: 0}}
  - type: Marker
    id: e769
    parent: e2560
    common: {pos: {x: 0, y: 0}}
  - type: Tank
    id: e514
    row: 2561
    asleep: true
    children: {gun: e1537_1, flag: none}
    common: {pos: {x: 0, y: 0}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Gun
    id: e1537_1
    row: 258
    parent: e514
    children: {sight: e1793}
    common: {pos: {x: 0, y: 9}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Marker
    id: e1793
    row: 770
    parent: e1537_1
    common: {pos: {x: 0, y: 0}}
  - type: Rock
    id: e770_1
    row: 1025
    parent: e1537_1
    common: {pos: {x: 0, y: 0}}
    parts:
      moving: {type: none}
      living: {type: Living, enabled: false, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Tank
    id: e2562_1
    children: {gun: none, flag: e1546}
    common: {pos: {x: 0, y: 0}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Marker
    id: e1546
    parent: e2562_1
    common: {pos: {x: 0, y: 0}}
  - type: Tank
    id: e2563
    children: {gun: e2050, flag: e3586}
    common: {pos: {x: 0, y: 0}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Gun
    id: e2050
    parent: e2563
    children: {sight: e3585}
    common: {pos: {x: 0, y: 9}}
    parts:
      living: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
  - type: Marker
    id: e3585
    parent: e2050
    common: {pos: {x: 0, y: 0}}
  - type: Sample
    id: e1025
    row: 3074
    parent: e2050
    common: {pos: {x: 0, y: 0}}
    parts:
      numbers: {type: Numbers, set: {yes: false, whole: 0, i8: 0, i16: 0, i32: 0, i64: -2366762000385976917, u8: 0, u16: 0, u32: 0, u64: 18446744072289509840, single: 187103100f, wide: 1.7943804699999946e-301, singles: [], wides: []}}
      names: {type: Names, set: {text: null, texts: ["first"], team: red, teams: [red, red, red], layers: [wall, ship, bullet, 8], next_state: 8, cures: 3, weak_part: 11, spawns: none}}
  - type: Marker
    id: e3586
    parent: e2563
    common: {pos: {x: 0, y: 0}}
  - type: Unit
    id: e2816
    state: alive
    common: {pos: {x: 1, y: 2}}
    parts:
      living: {type: Living, enabled: false, set: {hp: 20, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      moving: {type: Walker, set: {speed: 4}}
      shield: {type: Shield, enabled: false}
  - type: Unit
    id: e2817
    state: alive
    common: {pos: {x: 1, y: 2}}
    parts:
      living: {type: Living, set: {hp: 20, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      moving: {type: Walker, set: {speed: 4}}
      shield: {type: Shield, enabled: false}
  - type: Unit
    id: e258
    row: 2818
    state: alive
    common: {pos: {x: 0, y: 0}}
    parts:
      living: {type: Living, set: {hp: 20, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      moving: {type: Walker, set: {speed: 4}}
      shield: {type: Shield, enabled: false}
  - type: Twins
    id: e771_2
    row: 1792
    state: whole
    parent: e258
    common: {pos: {x: 0, y: 0}}
    parts:
      left: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      right: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      legs: {type: none}
      arms: {type: none}
      fins: {type: none}
  - type: Unit
    id: e2819
    state: alive
    common: {pos: {x: 1, y: 2}}
    parts:
      living: {type: Living, set: {hp: 20, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      moving: {type: Walker, set: {speed: 4}}
      shield: {type: Shield, enabled: false}
  - type: Sample
    id: e513_1
    row: 3072
    common: {pos: {x: 0, y: 0}}
    parts:
      numbers: {type: Numbers, set: {yes: false, whole: 0, i8: 0, i16: 0, i32: 0, i64: 0, u8: 0, u16: 0, u32: 0, u64: 0, single: 0, wide: 0, singles: [], wides: []}}
      names: {type: Names, set: {text: "plain", texts: ["first"], team: red, teams: [red, red, red], layers: [], next_state: none, cures: none, weak_part: none, spawns: none}}
  - type: Sample
    id: e3073
    common: {pos: {x: 0, y: 0}}
    parts:
      numbers: {type: Numbers, set: {yes: false, whole: 0, i8: 0, i16: 0, i32: 0, i64: 0, u8: 0, u16: 0, u32: 0, u64: 0, single: 0, wide: 0, singles: [], wides: []}}
      names: {type: Names, set: {text: "plain", texts: ["first"], team: red, teams: [red, red, red], layers: [], next_state: none, cures: none, weak_part: none, spawns: none}}
  - type: Twins
    id: e3328
    state: whole
    common: {pos: {x: 0, y: 0}}
    parts:
      left: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      right: {type: Living, set: {hp: 10, foe: none, orders: [], order: {target: none, priority: 5, note: "", escorts: []}}}
      legs: {type: none}
      arms: {type: none}
      fins: {type: none}
  - type: Marker
    id: e3584
    common: {pos: {x: 0, y: 0}}
storage:
  entities: 65
  chunks:
    - [Unit, 4]
    - [Gun, 4]
    - [Tank, 4]
    - [Marker, 4]
    - [Rock, 4]
    - [Sample, 4]
    - [Marker, 12]
    - [Twins, 4]
    - [Gun, 12]
    - [Rock, 12]
    - [Tank, 12]
    - [Unit, 12]
    - [Sample, 12]
    - [Twins, 12]
    - [Marker, 48]
checksum: 2736f8ee20faebad
