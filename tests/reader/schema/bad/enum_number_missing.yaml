types:
  Team: {enum: {red: {doc: Warm.}}}
