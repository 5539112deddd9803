types:
  Layers: {flags: [wall, ship]}
components:
  Body: {fields: {layers: Layers, sizes: {type: int, array: 2}}}
entities:
  Ship: {states: [alive], parts: {body: {type: Body, active_in: alive}}}
  Wreck:
    extends: Ship
    states: {append: [sunk]}
    parts:
      body:
        active_in: {append: [sunk]}
        set: {layers: {append: [wall]}, sizes: {append: [1]}}
