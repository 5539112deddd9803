interfaces:
  I: {methods: {name: {returns: text}}}
