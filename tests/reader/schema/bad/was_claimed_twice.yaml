globals:
  a: {type: int, was: old}
  b: {type: int, was: old}
