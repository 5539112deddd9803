interfaces: {Moving: {}}
components:
  Body: {}
  Mover: {implements: Moving, links: {body: Body}}
  Other: {links: {shape: Body}}
entities:
  Ship: {parts: {hull: Body, moving: {slot: Moving, link: {shape: hull}}}}
