components:
  Body: {}
  Mover: {links: {body: Body}}
entities:
  Ship: {parts: {body: Body, mover: {type: Mover, link: {body: none}}}}
