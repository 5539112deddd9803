interfaces:
  Moving: {methods: {speed: {default: 1}}}
