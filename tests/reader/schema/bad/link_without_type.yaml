components:
  Pilot: {links: {mover: {optional: true}}}
entities:
  Ship: {parts: {pilot: Pilot}}
