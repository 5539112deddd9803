globals:
  frames: {type: int, list: true, default: 3}
