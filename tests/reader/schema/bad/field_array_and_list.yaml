globals:
  scores: {type: int, array: 2, list: true}
