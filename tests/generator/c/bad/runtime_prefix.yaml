prefix: hasa_game
components:
  Mover: {}
