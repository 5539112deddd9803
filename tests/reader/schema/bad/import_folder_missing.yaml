import: nowhere/
