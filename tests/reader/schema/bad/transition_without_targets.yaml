entities:
  Ship: {states: [alive, dying], transitions: {alive: }}
