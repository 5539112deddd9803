data:
  Weapon:
    fields: {range: {type: int, required: true}}
    entries: {base: {abstract: true}, bow: {extends: base}}
