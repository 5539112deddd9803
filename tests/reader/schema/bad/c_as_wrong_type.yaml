types:
  A: {c: a_t, as: string}
  B: {c: b_t, as: Own, array: 2}
  Own: {fields: {x: int}}
