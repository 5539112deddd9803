types:
  Vec2: {doc: A place or a direction., fields: {x: float, y: float}}
  Span: {c: div_t, header: stdlib.h, fields: {quot: int, rem: int}}
  File: {c: FILE *, header: stdio.h}
