componnets:
  Living: {}
entities:
  Ship: {parts: {living: Living}}
colour: red
x-anything: {goes: here}
