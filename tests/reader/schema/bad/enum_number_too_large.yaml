types:
  Team: {enum: {red: 2147483648}}
