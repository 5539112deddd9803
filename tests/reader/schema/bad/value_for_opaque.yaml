types:
  Body: {c: cpBody *}
globals:
  body: {type: Body, default: 0}
