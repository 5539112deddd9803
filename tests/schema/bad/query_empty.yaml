queries:
  Nothing: {}
