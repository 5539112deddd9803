components: {Tag: {}}
entities:
  Tank: {conditions: [hot], parts: {tag: {type: Tag, when: hot}}}
  Kiln: {extends: Tank, parts: {tag: {unless: hot}}}
