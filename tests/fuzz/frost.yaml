# A mod of tests/reader/schema/modded.yaml, for the fuzzer to start from.
mod: frost
entities:
  FrostKing: {extends: FrostGoblin, initial: hunting, common: {angle: 1}, parts: {gun: {enabled: false}}}
  FrostGoblin: {extends: Goblin, props: {bounty: 5}, parts: {gun: {set: {weapon: icicle}}}}
  Goblin: {parts: {living: {set: {hp: 12, armour: steel, name: Grub, rests_in: idle}}}}
data:
  Weapon:
    entries:
      icicle: {extends: [rifle, cold], effects: {append: [{spawn: FrostKing}], remove: [{damage: 10}]}}
      cold: {abstract: true, versus: {steel: 1, remove: wood}}
      rifle: {range: 7, effects: {append: [{chain: icicle}]}}
