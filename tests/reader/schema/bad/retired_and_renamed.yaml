components:
  Living: {fields: {hp: {type: int, was: health}}, retired: health}
