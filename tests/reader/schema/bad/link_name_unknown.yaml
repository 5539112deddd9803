components:
  Body: {}
  Mover: {links: {body: Body}}
entities:
  Ship: {parts: {a: Body, b: Body, mover: {type: Mover, link: {bdoy: a}}}}
