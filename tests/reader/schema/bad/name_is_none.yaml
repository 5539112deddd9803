entities:
  none: {}
  Ship:
    states: [none]
    conditions: [none]
    parts: {none: Tag}
    children: {none: Rock}
  Rock: {}
components: {Tag: {}}
