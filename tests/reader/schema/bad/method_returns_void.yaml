interfaces:
  Moving: {methods: {move: {returns: void}}}
