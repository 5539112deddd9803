components: [Living]
entities:
  Ship: {parts: {living: Living}}
