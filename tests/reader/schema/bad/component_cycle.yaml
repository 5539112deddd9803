components:
  A: {extends: B}
  B: {extends: C}
  C: {extends: A}
  D: {extends: A}
