"""What takes two files to know: which constant a name reads, which parameter a number fills."""
