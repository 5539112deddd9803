components:
  Body: {fields: {hp: int}}
  Living: {fields: {hp: {type: int, was: body.hp}}}
entities:
  Ship: {parts: {body: Body, living: Living}}
