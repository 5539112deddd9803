entities:
  Goblin:
    extends: Monster
    props: {name: goblin, sprite: goblin, color: 0x6cc04a}
    parts: {living: {set: {hp: 8}}, claws: {set: {weapon: club}}, carrier: {set: {loot: purse}}}
  Chief:
    extends: Goblin
    props: {name: goblin chief, color: 0xe0603a}
    parts: {living: {set: {hp: 14, hide: 1}}}
