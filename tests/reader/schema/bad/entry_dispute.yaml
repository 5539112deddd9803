data:
  Weapon:
    fields: {range: int}
    entries:
      near: {range: 1}
      far: {range: 9}
      both: {extends: [near, far]}
