components: {Gun: {props: {range: int}}, Wing: {}}
entities:
  Turret: {parts: {gun: Gun, spare: {slot: Gun}}}
  Tank:
    children:
      a: {type: Turret, state: firing}
      b: {type: Turret, parts: {gnu: {}}}
      c: {type: Turret, parts: {gun: {set: {range: 1}}}}
      d: {type: Turret, parts: {gun: Wing, spare: Wing}}
      e: {type: Turret, children: {top: {}}}
