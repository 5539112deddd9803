# The game that the mods of mod_test.c, bad/mod_*.yaml and the fuzzer are read against.
retired: Ghost
types:
  Armour: {enum: [wood, steel]}
  Effect: {one_of: {damage: int, spawn: {type: entity_type, of: Living}, chain: Weapon}}
data:
  Weapon:
    retired: club
    fields:
      range: {type: int, required: true, min: 1}
      versus: {type: int, map: Armour}
      effects: {type: Effect, list: true}
    entries:
      ranged: {abstract: true, range: 5}
      rifle: {extends: ranged, versus: {wood: 50}, effects: [{damage: 10}]}
      sniper: {extends: rifle, range: 9}
common: {angle: float}
props: {bounty: int}
components:
  Living: {props: {armour: Armour}, fields: {hp: {type: int, default: 3}, rests_in: state, name: text}}
  Gun: {fields: {weapon: Weapon}}
entities:
  Monster: {abstract: true, states: [idle, hunting], parts: {living: Living}}
  Goblin: {extends: Monster, parts: {gun: {slot: Gun, type: Gun}}}
  Chief: {extends: Goblin}
  Door: {states: [shut]}
  Lair: {children: {guard: {type: Goblin, common: {angle: 1}, parts: {living: {set: {hp: 9}}}}}}
