interfaces:
  I:
    methods:
      a: {returns: bool, combine: sum}
      b: {combine: any}
      c: {returns: int, combine: mean}
