globals:
  pair: {type: int, array: 2, default: [1, 2, 3]}
