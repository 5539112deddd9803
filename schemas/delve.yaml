# A dungeon, played in turns: text, buffers and maps, data tables, relations, events, rooms and mods.
# Places and distances are in tiles.
hasa: 1

import: [delve/creatures.yaml, delve/fittings.yaml, delve/items.yaml, delve/magic.yaml, delve/monsters/]

types:
  Place: {fields: {x: int, y: int}}
  Slide: {fields: {x: float, y: float}}
  Dungeon: {c: struct Dungeon *}
  Sprite:
    enum: [hero, wolf, rat, goblin, skeleton, spider, lich, door, chest, torch, sword, shield, mail, potion, coin, key]
  Command:
    one_of: {wait: bool, step: Place, cast: Spell, drink: Item}
  Tally:
    doc: What has happened so far, for the account at the end.
    fields: {kills: int, spells: int, afflictions: int, doors: int, returns: int, targets_lost: int, longest_path: int}

globals:
  dungeon: Dungeon
  seed: {type: uint32_t, doc: The state of the random numbers.}
  turn: int
  hero: entity
  room: Room
  next_room: {type: Room, doc: Where a door has sent the hero in this turn.}
  won: bool
  tally: Tally

common:
  pos: Place
  slide: {type: Slide, local: true, doc: How far from its place it is drawn while it moves or lunges.}

props:
  name: string
  sprite: Sprite
  color: {type: uint32_t, default: 0xffffff}

events:
  Step: {fields: {who: entity, from: Place}}
  Attack: {fields: {who: entity, from: Place, to: Place, color: uint32_t}}
  Harm: {fields: {name: string, at: Place, amount: {type: int, doc: Less than 0 for healing.}, is_hero: bool}}
  Death: {fields: {name: string, at: Place, color: uint32_t}}
  News: {fields: {who: string, verb: string, what: string}}

queries:
  Obstacles: {any: [Living, Door, Chest]}
