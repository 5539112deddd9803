components:
  Hit Points: {}
