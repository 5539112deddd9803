# What lives: the hero, and what every monster has in common.
types:
  Team: {enum: [monsters, heroes]}
  Affliction: {fields: {status: Status, turns: int}}

interfaces:
  Acting:
    methods:
      act: {order: birth, doc: "The oldest goes first, and that is the hero."}
  Lingering:
    methods:
      end_turn: {}
  Armoured:
    methods:
      armour: {returns: int, combine: sum}
  Armed:
    methods:
      weapon: {returns: Weapon}
  Mortal:
    methods:
      die: {}

relations:
  Hunts: {from: Brain, to: Living, grants: hunting}

components:
  Living:
    doc: It counts wounds, so that a new value of `hp` reaches the creatures in old saves.
    implements: Armoured
    props:
      hp: {type: int, min: 1, default: 1}
      hide: {type: int, min: 0, doc: Armour of its own.}
      team: Team
    fields:
      wounds: int
  Afflictions:
    implements: [Lingering, Armoured]
    fields:
      current: {type: Affliction, buffer: true}
  Claws:
    implements: Armed
    props:
      weapon: {type: Weapon, required: true}

  Brain:
    doc: Hunts the enemy that threatens it most.
    implements: Acting
    props:
      sight: {type: int, default: 6, doc: In tiles.}
    fields:
      threat: {type: int, map: entity}
  Chase:
    implements: Acting
    hooks: deactivate
    fields:
      path: {type: Place, buffer: true, doc: The next step is last.}
  Wander:
    implements: Acting
  Caster:
    implements: Acting
    props:
      spell: {type: Spell, required: true}
      every: {type: int, default: 6, min: 1, doc: In turns.}
    fields:
      wait: int
  Boss:
    implements: Mortal

  Will:
    doc: Does what the player commands.
    implements: [Acting, Lingering]
    props:
      mana: {type: int, default: 12}
      spells: {type: Spell, list: true}
    fields:
      name: text
      command: Command
      spent: {type: int, doc: Mana.}

entities:
  Creature:
    abstract: true
    conditions: [hunting, stunned, poisoned, warded]
    parts:
      living: Living
      afflictions: Afflictions

  Hero:
    extends: Creature
    props: {sprite: hero, color: 0x4d8dff}
    parts:
      living: {set: {hp: 60, team: heroes}}
      will: {type: Will, unless: stunned, set: {spells: [fireball, frost, call_wolf, ward]}}
      bag: {type: Bag, set: {stacks: [{item: potion, count: 2}]}}
      gear: {type: Gear, set: {worn: {hand: dagger}}}
      light: {type: Light, set: {radius: 5.5}}

  Monster:
    abstract: true
    extends: Creature
    parts:
      brain: Brain
      claws: Claws
      chase: {type: Chase, when: hunting, unless: stunned}
      wander: {type: Wander, unless: [hunting, stunned]}
      carrier: Carrier
