components:
  Mover: {fields: {speed: {type: float, min: 0, max: 2.5}, gears: {type: uint8_t, list: true, max: 6}}}
entities:
  Ship: {parts: {a: {type: Mover, set: {speed: -1}}, b: {type: Mover, set: {gears: [1, 7]}}}}
