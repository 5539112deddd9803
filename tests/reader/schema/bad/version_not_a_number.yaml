hasa: one
