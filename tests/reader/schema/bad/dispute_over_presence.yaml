components: {Gun: {fields: {ammo: int}}}
entities:
  Ship: {parts: {gun: Gun}}
  Peaceful: {extends: Ship, without: gun}
  Armed: {extends: Ship, parts: {gun: {set: {ammo: 9}}}}
  Odd: {extends: [Peaceful, Armed]}
