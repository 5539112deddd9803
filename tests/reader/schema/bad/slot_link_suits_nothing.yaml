components:
  Body: {}
  Rock: {}
  Mover: {links: {body: Body}}
entities:
  Ship: {parts: {rock: Rock, moving: {slot: Mover, link: {body: rock}}}}
