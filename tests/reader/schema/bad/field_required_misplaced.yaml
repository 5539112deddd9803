globals:
  a: {type: int, required: true}
common:
  b: {type: int, required: true, default: 1}
