data:
  Weapon: {fields: {doc: string}}
