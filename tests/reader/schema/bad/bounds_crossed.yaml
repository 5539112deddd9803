globals:
  score: {type: int, min: 5, max: 1, default: 3}
