"""TypeScript and JavaScript, read with tree-sitter."""
