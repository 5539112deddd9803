globals:
  frames: {type: int, list: true, default: {apend: [3]}}
  pair: {type: int, array: 2, default: {append: [3]}}
  more: {type: int, list: true, default: {append: [3], after: 1}}
