globals:
  a: {type: int, map: float}
