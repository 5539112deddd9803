interfaces:
  Moving: {methods: {move: {}}}
components:
  Mover: {implements: Movign}
  Racer: {extends: Mover, overrides: move}
entities:
  Ship: {parts: {moving: {slot: Moving, type: Racer}}}
