globals:
  a: {type: int, buffer: true, map: int}
