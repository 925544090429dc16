"""What is wrong with a program's limits, whatever its inventory says of them."""
