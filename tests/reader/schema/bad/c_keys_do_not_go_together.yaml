types:
  A: {c: a_t, as: int, local: true}
  B: {c: b_t *, as: int}
  C: {c: c_t *, local: false}
  D: {c: d_t, local: true, array: 3}
  E: {enum: [e], local: true}
