hasa: 2
behaviours: {}
