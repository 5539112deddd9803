types:
  Vec2: {fields: {x: float, y: {type: float, default: 2}}}
  Side: {enum: {blue: 1, red: {value: -4, was: orange, doc: The attackers.}}, retired: green}
  Cargo: {flags: [fuel, shells, food], was: Load}
  Handle: {c: void *}
  Stop: {fields: {pos: Vec2, cargo: Cargo, handle: Handle}}
components:
  Legs:
    doc: Carries its entity about.
    implements: Moving
    fields:
      speed: {type: float, default: 1, min: 0, max: .inf, was: pace, doc: Metres per second.}
      heading: {type: Vec2, default: [1]}
