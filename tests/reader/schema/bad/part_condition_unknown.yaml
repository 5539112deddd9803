components: {Tag: {}}
entities:
  Tank: {conditions: [stunned], parts: {tag: {type: Tag, unless: stuned}}}
