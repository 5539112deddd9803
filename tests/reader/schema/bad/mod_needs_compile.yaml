mod: m
components: {Wing: {}}
entities:
  Goblin:
    states: [flying]
    parts: {wings: Wing, gun: none, living: {when: calm}}
data:
  Weapon: {fields: {weight: int}}
  Spell: {}
