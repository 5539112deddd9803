components: {Tag: {}}
entities:
  Ship:
    parts:
      tag:
        type: Tag
        active_in:
