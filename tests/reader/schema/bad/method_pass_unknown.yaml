interfaces:
  Moving: {methods: {move: {args: {dt: {type: float, pass: ref}}}}}
