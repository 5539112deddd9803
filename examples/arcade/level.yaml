# One stage. The screen starts over y 0 to 240 and scrolls towards negative y; the player flies 24 above its bottom.
entities:
  - {type: Trigger, common: {pos: [160, 200]}, parts: {wave: {set: {aliens: 14}}}}
  - {type: Turret, common: {pos: [50, -30]}}
  - {type: Trigger, common: {pos: [160, 20]}, parts: {wave: {set: {aliens: 21}}}}
  - {type: Turret, common: {pos: [270, -150]}}
  - {type: PowerUp, common: {pos: [150, -165]}}
  - {type: Trigger, common: {pos: [160, -150]}, parts: {wave: {set: {aliens: 21}}}}
  - {type: Turret, common: {pos: [40, -480]}}
  - {type: Turret, common: {pos: [280, -480]}}
  - {type: Trigger, common: {pos: [160, -340]}, parts: {wave: {set: {aliens: 14}}}}
  - {type: Trigger, common: {pos: [160, -670]}, parts: {wave: {set: {aliens: 14}}}}
  - {type: Mothership, common: {pos: [100, -900]}}
