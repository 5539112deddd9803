components:
  Body: {}
  Rock: {}
  Mover: {links: {body: {type: Body, optional: true}}}
entities:
  Ship: {parts: {rock: Rock, mover: {type: Mover, link: {body: rock}}}}
  Boat: {parts: {rock: {slot: Rock}, mover: {type: Mover, link: {body: rock}}}}
