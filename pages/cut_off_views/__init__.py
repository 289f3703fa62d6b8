"""Views that only the Cut-off page uses."""
