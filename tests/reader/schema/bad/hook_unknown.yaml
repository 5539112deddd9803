components:
  Living: {hooks: [destory, tick]}
