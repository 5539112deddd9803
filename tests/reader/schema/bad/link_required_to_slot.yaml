components:
  Body: {}
  Mover: {links: {body: Body}}
entities:
  Ship: {parts: {hull: {slot: Body, type: Body}, mover: Mover}}
