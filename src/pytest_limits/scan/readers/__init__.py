"""One reader for each language. Each turns a file into the one syntax tree that `sites` reads."""
