interfaces: {Moving: {}}
entities:
  Ship: {parts: {moving: Moving}}
