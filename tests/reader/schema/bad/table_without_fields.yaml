data:
  Weapon: {fields: {}}
  Weapons: {entries: {bow: {range: 1}}}
