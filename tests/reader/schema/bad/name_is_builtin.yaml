types:
  float: {fields: {x: int}}
