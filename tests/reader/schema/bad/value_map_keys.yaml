globals:
  a: {type: int, map: int, default: {16: 1, 0x10: 2}}
  b: {type: int, map: entity, default: {none: 1}}
