interfaces: {Moving: {}}
components: {Rock: {}, Mover: {}}
entities:
  Ship: {parts: {a: {slot: Moving, type: Rock}, b: {slot: Mover, type: Rock}}}
  Heir: {extends: Ship}
