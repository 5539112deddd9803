globals:
  small: {type: int8_t, default: 128}
