prefix: game
types:
  Vec2: {fields: {x: float, GameVec2: int}}
  Body: {c: GameBody *}
interfaces:
  Moving:
    methods:
      move: {args: {game_moving_move_at: int}}
