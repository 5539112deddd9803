types:
  Team: {enum: []}
