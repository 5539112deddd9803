# Adds a monster and its weapon, and makes spiders tougher.
mod: frost
entities:
  FrostGoblin:
    extends: Goblin
    props: {name: frost goblin, color: 0x7fd6f5}
    parts: {claws: {set: {weapon: icicle}}}
  Spider: {parts: {living: {set: {hp: 9}}}}
data:
  Weapon:
    entries:
      icicle: {extends: club, range: 3, color: 0x8fe3ff}
  Horde:
    entries:
      raiders: {monsters: {append: [FrostGoblin]}}
