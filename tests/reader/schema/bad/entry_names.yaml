data:
  Weapon:
    fields: {}
    retired: bow
    entries: {none: {}, bow: {}}
