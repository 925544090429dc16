"""What every stage and language shares: figures, their values, names, units and addresses."""
