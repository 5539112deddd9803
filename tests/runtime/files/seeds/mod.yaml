mod: frost
entities:
  FrostGoblin:
    extends: Goblin
    initial: angry
    props: {danger: 5}
    parts: {gun: {set: {weapon: icicle}}, living: {set: {most: 15}}, chase: {enabled: false}}
  Goblin: {parts: {living: {set: {hp: 12}}}}
data:
  Weapon:
    entries:
      icicle: {extends: rifle, range: 7, title: Icicle, effects: {append: [{spawn: FrostGoblin}, heal]}}
      rifle: {versus: {steel: 5}}
