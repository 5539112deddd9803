entities: {}
