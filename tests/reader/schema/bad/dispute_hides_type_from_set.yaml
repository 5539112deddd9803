components: {A: {fields: {n: int}}, B: {fields: {n: int}}}
entities:
  Left: {parts: {p: A}}
  Right: {parts: {p: B}}
  Both: {abstract: true, extends: [Left, Right], parts: {p: {set: {n: 1}}}}
  Heir: {extends: Both, parts: {p: A}}
