interfaces:
  I:
    methods:
      a: {returns: int, order: birth}
      b: {parallel: true, order: birth}
      c: {order: age}
