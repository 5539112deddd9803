components:
  A: {}
  B: {}
  C: {extends: [A, B]}
