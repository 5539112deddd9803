entities:
  A: {extends: B}
  B: {extends: [Base, C]}
  C: {extends: A, parts: {living: {enabled: false}}}
  Base: {}
  Self: {extends: Self}
