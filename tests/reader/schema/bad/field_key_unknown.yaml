globals:
  score: {type: int, defualt: 3}
