# What can be found, carried and worn.
types:
  Slot: {enum: [bag, hand, off_hand, body]}
  Stack: {fields: {item: Item, count: {type: int, default: 1, min: 1}}}
  Chance: {fields: {item: Item, count: {type: int, default: 1, min: 1}, weight: {type: int, default: 1, min: 1}}}

data:
  Item:
    fields:
      name: {type: string, required: true}
      sprite: Sprite
      color: {type: uint32_t, default: 0xc9d2e0}
      slot: Slot
      worth: {type: int, doc: "Of two for one slot, the hero wears the one that is worth more."}
      armour: int
      weapon: Weapon
      drunk: {type: Effect, list: true}
    entries:
      gold: {name: gold, sprite: coin, color: 0xffd23f}
      potion: {name: potion, sprite: potion, color: 0xff4d6d, drunk: [{heal: 18}]}
      vault_key: {name: vault key, sprite: key, color: 0xffd23f}
      blade: {abstract: true, sprite: sword, slot: hand}
      dagger: {extends: blade, name: dagger, worth: 1, weapon: dagger}
      sword: {extends: blade, name: sword, worth: 5, weapon: sword, color: 0xeef4ff}
      shield: {name: shield, sprite: shield, slot: off_hand, worth: 2, armour: 1, color: 0x4d8dff}
      mail: {name: mail, sprite: mail, slot: body, worth: 4, armour: 2}
  Loot:
    fields:
      always: {type: Stack, list: true}
      one_of_these: {type: Chance, list: true, doc: A chance without an item is one of getting nothing.}
    entries:
      scraps: {one_of_these: [{weight: 2}, {item: gold, count: 2}]}
      purse: {one_of_these: [{item: gold, count: 5, weight: 2}, {item: potion}]}
      armoury: {always: [{item: sword}, {item: shield}]}
      reliquary: {extends: purse, always: [{item: vault_key}, {item: mail}, {item: potion}]}
      hoard: {always: [{item: gold, count: 100}]}

components:
  Bag:
    fields:
      stacks: {type: Stack, buffer: true}
  Gear:
    implements: [Armoured, Armed]
    fields:
      worn: {type: Item, map: Slot}
  Carrier:
    implements: Mortal
    props:
      loot: Loot
  Find:
    implements: Usable
    fields:
      stack: Stack

entities:
  Pickup: {parts: {find: Find}}
