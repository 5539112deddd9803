mod: m
entities:
  Goblin: {initial: shut, parts: {living: {set: {rests_in: shut}}}}
data:
  Weapon: {entries: {rifle: {range: 0, effects: [{spawn: Door}]}}}
