interfaces:
  Moving: {methods: {move: {}}}
components:
  Mover: {implements: Moving}
  Racer: {extends: Mover, implements: Moving}
