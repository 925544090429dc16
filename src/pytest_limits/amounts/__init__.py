"""The amounts in force: in the source, under a deployment's variables, and against each other."""
