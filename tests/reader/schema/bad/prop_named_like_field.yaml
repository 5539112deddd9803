components:
  Mover: {props: {speed: float}}
  Flyer: {extends: Mover, fields: {speed: float, height: int}, props: {height: int}}
