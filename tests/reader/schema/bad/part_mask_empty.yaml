components: {Tag: {}}
entities:
  Ship:
    parts:
      tag:
        type: Tag
        active_in:
      other: {type: Tag, active_in: null}
