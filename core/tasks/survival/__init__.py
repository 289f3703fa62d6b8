"""Who will have the event within a horizon, given the time already served."""
