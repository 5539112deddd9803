interfaces:
  Switch: {methods: {activate: {}}}
components:
  Lamp: {implements: Switch, hooks: activate}
