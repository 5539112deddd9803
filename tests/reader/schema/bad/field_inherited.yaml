components:
  Mover: {fields: {speed: float}}
  Racer: {extends: Mover, fields: {speed: double}}
