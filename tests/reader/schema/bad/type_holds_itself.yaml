types:
  A: {fields: {b: B}}
  B: {fields: {c: {type: C, array: 2}}}
  C: {fields: {a: A}}
