components:
  Body: {}
  Mover: {fields: {shape: int}, links: {body: Body, shape: Body}}
  Racer: {extends: Mover, fields: {body: int}}
  Walker: {extends: Mover, links: {body: Body}}
