entities:
  Skeleton:
    extends: Monster
    props: {name: skeleton, sprite: skeleton, color: 0xe8dcc0}
    parts: {living: {set: {hp: 7}}, claws: {set: {weapon: bow}}, carrier: {set: {loot: scraps}}}
  Lich:
    extends: Monster
    props: {name: lich, sprite: lich, color: 0x9b5de5}
    parts:
      living: {set: {hp: 45, hide: 1}}
      brain: {set: {sight: 9}}
      claws: {set: {weapon: grave_touch}}
      carrier: {set: {loot: hoard}}
      caster: {type: Caster, when: hunting, unless: stunned, set: {spell: raise_dead}}
      light: {type: Light, set: {radius: 3}}
      boss: Boss
