prefix: game
components:
  Living:
    fields: {class: int, near: float}
    links: {int32_t: Switch}
  Switch: {}
interfaces:
  Doing:
    methods:
      delete: {args: {_x: int}}
