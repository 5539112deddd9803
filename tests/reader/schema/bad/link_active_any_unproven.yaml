components: {Aura: {}, Glow: {links: {aura: {type: Aura, active: true}}}}
entities:
  Ship:
    conditions: [a, b, c]
    parts:
      aura: {type: Aura, when: {any: [a, b]}}
      glow: {type: Glow, when: {any: [a, c]}}
