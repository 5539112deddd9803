globals:
  player: {type: entity, default: Ship}
