components:
  Living:
    fields:
      hp: {type: int, default: 3}
