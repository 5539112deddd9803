retired: [Ship, score]
globals: {score: int}
components:
  Living: {fields: {hp: int}, retired: hp}
entities:
  Base: {abstract: true, retired: gun}
  Ship: {extends: Base, parts: {gun: Living}}
