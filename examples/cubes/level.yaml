# A box 18 metres wide, with its floor at y 0.
entities:
  - {type: BoundingBox}
  - {type: Fountain, common: {pos: [0, 0.7, 0]}}

  # A pyramid.
  - {type: Crate, common: {pos: [-7.9, 0.5, -1], color: [1, 0.7, 0.28]}}
  - {type: Crate, common: {pos: [-6.8, 0.5, -1], color: [1, 0.82, 0.35]}}
  - {type: Crate, common: {pos: [-5.7, 0.5, -1], color: [1, 0.58, 0.3]}}
  - {type: Crate, common: {pos: [-4.6, 0.5, -1], color: [1, 0.7, 0.28]}}
  - {type: Crate, common: {pos: [-7.35, 1.5, -1], color: [1, 0.82, 0.35]}}
  - {type: Crate, common: {pos: [-6.25, 1.5, -1], color: [1, 0.58, 0.3]}}
  - {type: Crate, common: {pos: [-5.15, 1.5, -1], color: [1, 0.7, 0.28]}}
  - {type: Crate, common: {pos: [-6.8, 2.5, -1], color: [1, 0.58, 0.3]}}
  - {type: Crate, common: {pos: [-5.7, 2.5, -1], color: [1, 0.7, 0.28]}}
  - {type: Crate, common: {pos: [-6.25, 3.5, -1], color: [1, 0.7, 0.28]}}

  # A tower on an invisible plinth.
  - {type: Plinth, common: {pos: [5.8, 0.75, -5.8], scale: 0.75}}
  - {type: Crate, common: {pos: [5.8, 2, -5.8], color: [1, 0.7, 0.28]}}
  - {type: Crate, common: {pos: [5.8, 3, -5.8], color: [1, 0.82, 0.35]}}
  - {type: Crate, common: {pos: [5.8, 4, -5.8], color: [1, 0.58, 0.3]}}

  # An arch that hangs in the air until it is given physics.
  - {type: Scenery, common: {pos: [-6.5, 1, -7.8]}}
  - {type: Scenery, common: {pos: [-6.2, 2.5, -7.8]}}
  - {type: Scenery, common: {pos: [-5.2, 3.8, -7.8]}}
  - {type: Scenery, common: {pos: [-3.7, 4.7, -7.8]}}
  - {type: Scenery, common: {pos: [-2, 5, -7.8]}}
  - {type: Scenery, common: {pos: [-0.3, 4.7, -7.8]}}
  - {type: Scenery, common: {pos: [1.2, 3.8, -7.8]}}
  - {type: Scenery, common: {pos: [2.2, 2.5, -7.8]}}
  - {type: Scenery, common: {pos: [2.5, 1, -7.8]}}

  - {type: Ghost, common: {pos: [-6.25, 7, -1], scale: 0.8}}
  - {type: Ghost, common: {pos: [7, 5, 3], scale: 0.8}}

  - {type: Lure, id: lure, common: {pos: [4.2, 2.2, 0]}}
  - {type: Hunter, common: {pos: [4, 0.6, -2]}, parts: {chase: {set: {target: lure}}}}
  - {type: Hunter, common: {pos: [6, 0.6, 6]}, parts: {chase: {set: {target: lure}}}}
  - {type: Wisp, id: wisp, common: {pos: [6, 4, -2]}, parts: {chase: {set: {target: lure}}}}
  - {type: Wisp, common: {pos: [7, 5, -3]}, parts: {chase: {set: {target: wisp}}}}
