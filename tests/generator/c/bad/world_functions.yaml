prefix: game
interfaces:
  PropsOf: {methods: {type: {}}}
  Globals: {methods: {defaults: {}}}
