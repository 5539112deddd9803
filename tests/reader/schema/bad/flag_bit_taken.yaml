types:
  Layers: {flags: {wall: 1, ship: 1}}
