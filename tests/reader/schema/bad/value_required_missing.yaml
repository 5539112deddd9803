types:
  Stack: {fields: {count: {type: int, required: true}}}
components:
  Bag: {props: {size: {type: int, required: true}}, fields: {all: {type: Stack, list: true}}}
entities:
  Hero: {parts: {bag: {type: Bag, set: {all: [{}]}}}}
  Heir: {extends: Hero}
