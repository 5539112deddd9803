props:
  frames: {type: int, list: true}
entities:
  Left: {props: {frames: [1]}}
  Right: {props: {frames: [2]}}
  Odd: {extends: [Left, Right], props: {frames: {append: [3]}}}
