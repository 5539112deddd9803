globals:
  scores: {type: int, array: 0, default: [1]}
