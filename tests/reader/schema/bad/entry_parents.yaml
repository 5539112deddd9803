data:
  Weapon:
    fields: {}
    entries:
      a: {extends: b}
      b: {extends: a}
      rifle: {extends: gun}
