"""One table with its settings, runs and decisions."""
