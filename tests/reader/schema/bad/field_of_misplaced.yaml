common:
  a: {type: int, of: any}
  b: {type: state, of: Ship}
