globals:
  score: {default: 3}
