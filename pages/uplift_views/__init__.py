"""Views that only the Uplift page uses."""
