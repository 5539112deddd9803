interfaces:
  Moving: {methods: {move: {}}}
components:
  Mover: {implements: Moving, overrides: move, hooks: create}
  Racer: {extends: Mover, overrides: create}
