"""What a site's own file says of whether it is a limit: the plain rules and the weights."""
