components: {Living: {fields: {hp: int}}}
entities:
  Ship: {parts: {living: Living}}
  Alien: {extends: Ship, parts: {livign: {set: {hp: 3}}}}
