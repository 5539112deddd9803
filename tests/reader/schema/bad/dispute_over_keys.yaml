components: {A: {}, B: {}}
entities:
  Left: {states: [x, y], initial: x, transitions: {x: y, y: x}, parts: {p: {type: A, active_in: x}}}
  Right: {states: [x, y], initial: y, transitions: {x: [x, y], y: x}, parts: {p: {type: B, active_in: y}}}
  Odd: {extends: [Left, Right]}
