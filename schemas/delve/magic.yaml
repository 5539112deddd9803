# Weapons, spells, and the effects that both have.
types:
  Effect: {one_of: {damage: int, venom: int, heal: int, afflict: Status, summon: entity_type}}

data:
  Status:
    fields:
      name: {type: string, required: true}
      color: uint32_t
      condition: {type: condition, of: any, required: true}
      turns: {type: int, default: 3, min: 1}
      armour: int
      each_turn: {type: Effect, list: true}
    entries:
      poison: {name: poisoned, color: 0x7be04a, condition: poisoned, turns: 4, each_turn: [{venom: 1}]}
      frozen: {name: frozen, color: 0x8fe3ff, condition: stunned}
      chill: {extends: frozen, name: chilled, turns: 2}
      ward: {name: warded, color: 0xffd84d, condition: warded, turns: 10, armour: 2}
  Weapon:
    fields:
      range: {type: int, default: 1, min: 1, doc: In tiles.}
      color: {type: uint32_t, default: 0xffffff}
      effects: {type: Effect, list: true}
    entries:
      dagger: {effects: [{damage: 4}]}
      sword: {effects: [{damage: 7}]}
      teeth: {effects: [{damage: 2}]}
      fangs: {effects: [{damage: 2}, {afflict: poison}]}
      club: {effects: [{damage: 3}]}
      bow: {extends: club, range: 4, color: 0xe8dcc0}
      grave_touch: {range: 3, color: 0xc77dff, effects: [{damage: 7}]}
  Spell:
    fields:
      name: {type: string, required: true}
      color: uint32_t
      mana: int
      range: {type: int, doc: "In tiles. With 0, it lands on the caster."}
      radius: {type: int, doc: It also lands on the caster's enemies this near to its target.}
      effects: {type: Effect, list: true}
    entries:
      fireball: {name: fireball, color: 0xff8a2e, mana: 4, range: 6, radius: 2, effects: [{damage: 5}]}
      frost: {name: frost, color: 0x8fe3ff, mana: 3, range: 6, effects: [{damage: 2}, {afflict: frozen}]}
      call_wolf: {name: wolf, color: 0xc9d2e0, mana: 6, effects: [{summon: Wolf}]}
      ward: {name: ward, color: 0xffd84d, mana: 3, effects: [{afflict: ward}, {heal: 3}]}
      raise_dead: {name: raise dead, color: 0xc77dff, effects: [{summon: Skeleton}]}
