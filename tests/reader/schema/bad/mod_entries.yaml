mod: m
data:
  Weapon:
    entries:
      rifle: {extends: sniper}
      club: {range: 1}
      bow: {extends: ranged}
      sling: {}
      mixed: {extends: [rifle, sniper]}
