components:
  Mover: {}
  Pilot: {links: {mover: Mover}}
entities:
  Ship: {parts: {engine: {type: Movr, set: {speed: 3}}, pilot: Pilot}}
  Alien: {extends: Ship, parts: {engine: {set: {speed: 4}}}}
