# One constant kept in three ways, and a type for mods and rooms to use.
data:
  Weapon:
    fields: {damage: uint32_t, range: float}
    entries:
      sling: {damage: 3}
      bow: {damage: 5}

interfaces:
  ByField: {methods: {strike: {}}}
  ByProp: {methods: {hit: {}}}
  ByEntry: {methods: {shoot: {}}}

components:
  Fighter:
    implements: [ByField, ByProp, ByEntry]
    props: {power: {type: uint32_t, default: 5}}
    fields:
      dealt: uint32_t
      damage: {type: uint32_t, default: 5}
      weapon: {type: Weapon, default: bow}
      foe: entity

entities:
  Goblin: {parts: {fighter: Fighter}}
