globals:
  speed: {type: float, min: .nan}
