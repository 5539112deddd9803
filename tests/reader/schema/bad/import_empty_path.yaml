import: ""
