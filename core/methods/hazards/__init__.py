"""Models of the rate at which cases end, given the time served."""
