"""The Python interface, over which the command line is a thin layer. Import it from `risklift`."""
