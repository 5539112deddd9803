interfaces:
  Moving: {methods: {move: {}, speed: {}}}
components:
  Mover: {implements: Moving}
  Racer: {extends: Mover, overrides: mvoe}
