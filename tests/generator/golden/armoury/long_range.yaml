data:
  Weapon:
    entries:
      sniper: {extends: rifle, range: 9, effects: {append: [{chain: rifle}]}}
