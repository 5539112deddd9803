scene: 1
x-weak: &weak {type: Unit, parts: {living: {set: {hp: 1}}}}
globals: {score: 7, title: Level one, leader: a, squad: [a, b], mood: idle, tree: {branches: [{}, {}]}}
entities:
  - type: Unit
    id: a
    conditions: {stunned: 2}
    common: {pos: [1.5, -2]}
    parts:
      living: {set: {foe: b, orders: [{target: b, note: go, escorts: [a, gun]}]}}
      moving: {type: Runner, set: {speed: 0.1}}
      shield: {enabled: true}
  - {<<: *weak, id: b, state: dying, asleep: true, parent: tank, conditions: [burning]}
  - {type: Twins, id: twins, parts: {arms: Follower, legs: Runner, fins: none}}
  - {type: Tank, id: tank, children: {gun: {id: gun, children: {sight: {id: sight}}}, flag: none}}
  - type: Sample
    parts:
      numbers: {set: {yes: true, i8: -128, u64: 0xFF, singles: [1e3, .inf], wide: 2.5}}
      names: {set: {texts: {append: [x]}, teams: [blue], layers: [wall], spawns: Gun, weak_part: legs}}
