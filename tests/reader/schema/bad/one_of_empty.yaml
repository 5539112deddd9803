types:
  Effect: {one_of: {}}
