components:
  Mover: {fields: {speed: float}}
  Racer: {extends: Movre}
  Pilot: {links: {mover: Mover}}
entities:
  Ship: {parts: {racer: {type: Racer, set: {speed: 1}}, pilot: Pilot}}
