components: {Mover: {fields: {speed: int}}}
entities:
  Ship: {parts: {moving: {slot: Mover, set: {speed: 1}}}}
