components:
  Body: {}
  Mover: {links: {body: {type: Body, active: true}}}
entities:
  Late: {parts: {mover: Mover, body: Body}}
  Masked: {states: [a, b], parts: {body: {type: Body, active_in: a}, mover: Mover}}
  Needy: {conditions: hot, parts: {body: {type: Body, when: hot}, mover: Mover}}
  Shy: {conditions: hot, parts: {body: {type: Body, unless: hot}, mover: Mover}}
