globals:
  name: {type: string, min: 1}
