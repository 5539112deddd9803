globals:
  score: {type: int, pass: in}
