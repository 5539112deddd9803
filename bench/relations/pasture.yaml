# Relations, and a tick in the order of birth.
hasa: 1
common: {x: float, y: float}
interfaces:
  Thinking:
    methods:
      think: {args: {dt: float}, order: birth}
components:
  Walker:
    implements: [Thinking]
    fields: {vx: float, vy: float}
  Spinner:
    implements: [Thinking]
    fields: {angle: float, rate: float}
  Timer:
    implements: [Thinking]
    fields: {left: float}
  Hunter: {}
  Chasing: {}
entities:
  Sheep:
    parts: {walker: Walker}
  Mill:
    parts: {spinner: Spinner}
  Bomb:
    parts: {walker: Walker, timer: Timer}
  Wolf:
    states: [resting, running]
    conditions: [hunting]
    parts:
      hunter: Hunter
      walker: {type: Walker, active_in: running}
      chasing: {type: Chasing, when: hunting}
relations:
  Follows: {from: Hunter, to: Walker}
  Hunts: {from: Hunter, to: Walker, grants: hunting}
