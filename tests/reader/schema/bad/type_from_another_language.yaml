globals:
  a: f32
  b: u8
  c: str
  d: float[4]
  e: cpBody *
  f: [int]
