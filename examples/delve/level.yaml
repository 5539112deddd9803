# What belongs to no room. The rooms refer to the hero by this id when they are saved.
entities:
  - {type: Hero, id: hero, common: {pos: [2, 6]}}
