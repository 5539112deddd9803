interfaces: {Solid: {}}
components:
  Body: {}
  Box: {extends: Body, implements: Solid}
  Mover: {links: {body: Body}}
entities:
  Ship: {parts: {hull: Body, cargo: {slot: Solid}, mover: Mover}}
