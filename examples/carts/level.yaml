# A shop of 60 by 36 metres, raced clockwise.
entities:
  - {type: Floor, common: {pos: [30, 18], size: [60, 36]}}

  # Walls, the island, and a spur that bends the back straight. A shelf's length is its size's x.
  - {type: Shelf, common: {pos: [30, 0], size: [62, 2]}}
  - {type: Shelf, common: {pos: [30, 36], size: [62, 2]}}
  - {type: Shelf, common: {pos: [0, 18], size: [34, 2], angle: 1.5708}}
  - {type: Shelf, common: {pos: [60, 18], size: [34, 2], angle: 1.5708}}
  - {type: Shelf, common: {pos: [30, 12], size: [34, 2]}}
  - {type: Shelf, common: {pos: [14, 18], size: [10, 2], angle: 1.5708}}
  - {type: Shelf, common: {pos: [46, 18], size: [10, 2], angle: 1.5708}}
  - {type: Shelf, common: {pos: [30, 31], size: [8, 2], angle: 1.5708}}

  - {type: Obstacle, common: {pos: [40, 2.6]}}
  - {type: Obstacle, common: {pos: [56.5, 3.5], color: 0xf0443a}}
  - {type: Obstacle, common: {pos: [56.5, 32.5], color: 0x8ccf3f}}
  - {type: Obstacle, common: {pos: [3.5, 32.5], color: 0xffd23f}}
  - {type: Obstacle, common: {pos: [3.5, 3.5], color: 0xa663e0}}
  - {type: Obstacle, common: {pos: [39, 16], color: 0xf0443a}}
  - {type: Obstacle, common: {pos: [21, 16], color: 0x8ccf3f}}
  - {type: Obstacle, common: {pos: [7.5, 19], size: [1.8, 1.8]}}

  - {type: Puddle, common: {pos: [35, 9]}}
  - {type: Puddle, common: {pos: [55.5, 21]}}
  - {type: Puddle, common: {pos: [20, 30]}}
  - {type: PowerUp, common: {pos: [30, 5]}}
  - {type: PowerUp, common: {pos: [42, 7.5]}}
  - {type: PowerUp, common: {pos: [52, 16]}}
  - {type: PowerUp, common: {pos: [30, 23]}}
  - {type: PowerUp, common: {pos: [4.5, 15]}}

  - {type: Chequers, common: {pos: [24, 6], size: [1.5, 10]}}
  - {type: FinishLine, common: {pos: [24, 6], size: [1.5, 10]}}

  # Each marker reaches across its whole aisle, so that no way round misses it.
  - {type: Marker, id: first, common: {pos: [54, 6]}, parts: {route: {set: {next: second}}}}
  - {type: Marker, id: second, common: {pos: [53, 29]}, parts: {route: {set: {next: bend}}}}
  - {type: Marker, id: bend, common: {pos: [30, 20]}, parts: {route: {set: {next: third, reach: 6.5}}}}
  - {type: Marker, id: third, common: {pos: [7, 29]}, parts: {route: {set: {next: fourth}}}}
  - {type: Marker, id: fourth, common: {pos: [6, 6]}, parts: {route: {set: {next: first, last: true}}}}

  - {type: Cart, id: player, common: {pos: [19, 7.2]}, parts: {racer: {set: {name: You, goal: first}}}}
  - {type: Rival, common: {pos: [21, 2.6], color: 0x3d8bf2}, parts: {racer: {set: {name: Blue, goal: first}}}}
  - {type: Rival, common: {pos: [20, 4.9], color: 0x2fae5a}, parts: {racer: {set: {name: Green, goal: first}}}}
  - {type: Rival, common: {pos: [18, 9.5], color: 0xa663e0}, parts: {racer: {set: {name: Violet, goal: first}}}}

  # On the screen, in pixels.
  - type: ThrustButton
    common: {pos: [80, 640], angle: 3.1416}
    parts: {button: {set: {cart: player, thrusters: right}}}
  - type: ThrustButton
    common: {pos: [205, 640]}
    parts: {button: {set: {cart: player, thrusters: left}}}
  - type: ThrustButton
    common: {pos: [880, 640], angle: -1.5708}
    parts: {button: {set: {cart: player, thrusters: [left, right]}}}
