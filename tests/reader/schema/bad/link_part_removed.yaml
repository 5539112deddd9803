components:
  Body: {}
  Mover: {links: {body: Body}}
entities:
  Ship: {parts: {hull: Body, mover: {type: Mover, link: {body: hull}}}}
  Ghost: {extends: Ship, without: hull}
