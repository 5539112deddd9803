components: {Living: {fields: {hp: int}}}
entities:
  Ship: {abstract: true, parts: {engine: {keep: true}, living: {set: {hp: 3}}}}
  Alien: {extends: Ship, parts: {living: Living}}
  Scout: {extends: Alien}
  Tower: {abstract: true, parts: {living: Living, livign: {keep: true}}}
  Turret: {extends: Tower}
