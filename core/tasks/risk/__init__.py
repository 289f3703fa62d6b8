"""Who will have the event, and why."""
