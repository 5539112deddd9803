types:
  Team: {enum: [player, alien]}
  Layers: {flags: [wall, ship]}
globals:
  team: {type: Team, default: aline}
  layers: {type: Layers, default: [wall, roof]}
