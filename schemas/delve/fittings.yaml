# Rooms, and what stands in them. The maps are in examples/delve/rooms/, each named as its entry.
data:
  Room:
    fields:
      title: {type: string, required: true}
      stone: {type: uint32_t, doc: The colour of its walls.}
    entries:
      hall: {title: The old hall, stone: 0x8a8296}
      crypt: {title: The crypt, stone: 0x6f8f86}
      vault: {title: The vault, stone: 0x96708a}
  Horde:
    doc: What comes out of a lair.
    fields:
      monsters: {type: entity_type, of: Brain, list: true}
    entries:
      vermin: {monsters: [Rat, Rat, Spider]}
      raiders: {monsters: [Goblin, Goblin]}

interfaces:
  Usable:
    methods:
      use: {args: {user: entity}}

components:
  Door:
    implements: Usable
    fields:
      to: Room
      key: Item
      landing: {type: entity, doc: Where the hero stands after coming through it.}
  Chest:
    implements: Usable
    fields:
      loot: Loot
      guard: {type: entity, doc: It stays shut while this one lives.}
  Light:
    props:
      radius: {type: float, default: 4.5, min: 1, doc: In tiles.}
  Lair:
    hooks: create
    fields:
      horde: Horde
  Memory:
    doc: A room that the hero has left, as a save of its scene.
    fields:
      room: Room
      scene: text

entities:
  Doorway: {props: {name: door, sprite: door, color: 0xb07a3c}, parts: {door: Door}}
  Coffer: {props: {name: chest, sprite: chest, color: 0xb07a3c}, parts: {chest: Chest}}
  Torch: {props: {name: torch, sprite: torch, color: 0xffa63b}, parts: {light: Light}}
  Den: {parts: {lair: Lair}}
  Landing: {}
  LeftRoom: {parts: {memory: Memory}}
