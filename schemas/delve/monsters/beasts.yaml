entities:
  Rat:
    extends: Monster
    props: {name: rat, sprite: rat, color: 0xa08872}
    parts: {living: {set: {hp: 4}}, claws: {set: {weapon: teeth}}, carrier: {set: {loot: scraps}}}
  Spider:
    extends: Monster
    props: {name: spider, sprite: spider, color: 0x8d5bc9}
    parts: {living: {set: {hp: 7}}, claws: {set: {weapon: fangs}}, carrier: {set: {loot: scraps}}}
  Wolf:
    doc: Fights for the hero.
    extends: Monster
    props: {name: wolf, sprite: wolf, color: 0xc9d2e0}
    parts: {living: {set: {hp: 9, team: heroes}}, claws: {set: {weapon: dagger}}, brain: {set: {sight: 9}}}
