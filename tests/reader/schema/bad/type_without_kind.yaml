types:
  Thing: {doc: Nothing else.}
