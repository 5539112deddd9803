prefix: game
components:
  ZigZag: {hooks: [create]}
  zig_zag: {hooks: [create]}
entities:
  Ship: {states: [goingUp, going_up]}
