entities:
  Ship: {states: [alive, dying], initial: alvie}
