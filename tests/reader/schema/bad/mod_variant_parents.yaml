mod: m
entities:
  A: {extends: Monster}
  B: {extends: [Goblin, Door]}
  C: {extends: C}
