components:
  Living:
    fields: {hp: int, beat: float, since_beat: float}
props: {width: int}
entities:
  Alien:
    props: {widht: 3}
    common: {pos: 1}
    parts:
      living: {type: Living, set: {hitpoints: 3}}
