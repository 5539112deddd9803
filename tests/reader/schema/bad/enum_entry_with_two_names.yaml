types:
  Team: {enum: [{red: 1, blue: 2}]}
