# The schema of the tests of threads and shared libraries. flock.c has its behaviour.
prefix: flock

globals: {history: uint64_t}
common: {id: uint32_t, x: double}

interfaces:
  Flying:
    methods:
      fly: {args: {dt: double}, parallel: true}

components:
  Wing:
    implements: Flying
    hooks: [deactivate, destroy]
    fields: {speed: {type: double, default: 1}, flaps: uint32_t}
  Glider: {extends: Wing, overrides: fly}

entities:
  Bird:
    states: [flying, resting]
    conditions: wet
    parts:
      left: Wing
      right: {slot: Flying, type: Wing, active_in: flying}
  Gull:
    extends: Bird
    parts: {right: {type: Glider}}
