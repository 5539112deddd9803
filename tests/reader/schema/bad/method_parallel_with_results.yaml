interfaces:
  Moving:
    methods:
      speed: {returns: float, parallel: true}
      move: {args: {total: {type: float, pass: out}}, parallel: true}
