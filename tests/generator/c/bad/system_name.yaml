prefix: key
types:
  Code: {enum: [up]}
  __: {enum: [up]}
