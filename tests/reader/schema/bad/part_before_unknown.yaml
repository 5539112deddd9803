components: {Tag: {}}
entities:
  Ship: {parts: {left: Tag, right: {type: Tag, before: lfet}}}
