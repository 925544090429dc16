"""What each command does. They return data, and print nothing."""
