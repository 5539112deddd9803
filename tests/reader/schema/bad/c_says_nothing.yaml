types:
  Gold: {c: unsigned}
