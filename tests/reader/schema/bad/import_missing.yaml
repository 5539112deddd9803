import: nowhere.yaml
entities:
  Ship: {parts: {living: FromTheImport}}
