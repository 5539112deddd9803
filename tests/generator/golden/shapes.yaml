types:
  Vec2: {doc: A place or a direction., fields: {x: float, y: float}}
  Span: {c: div_t, header: stdlib.h, fields: {quot: int, rem: int}}
  File: {c: FILE *, header: stdio.h}
  Fixed: {c: int_least32_t, as: int32_t}
  Colour: {c: Rgb, header: rgb.h, as: float, array: 3}
  Cache: {c: fpos_t, header: stdio.h, local: true}
