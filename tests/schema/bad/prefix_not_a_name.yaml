prefix: my-game
