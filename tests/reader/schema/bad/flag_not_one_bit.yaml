types:
  Layers: {flags: {wall: 3}}
