components: {Tag: {}}
entities:
  Ship: {parts: {a: {type: Tag, before: b}, b: {type: Tag, before: c}, c: {type: Tag, before: a}}}
