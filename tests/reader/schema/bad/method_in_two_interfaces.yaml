interfaces:
  Moving: {methods: {update: {}}}
  Thinking: {methods: {update: {}}}
components:
  Mover: {implements: Moving}
  Robot: {extends: Mover, implements: Thinking}
  Android: {extends: Robot, overrides: update}
