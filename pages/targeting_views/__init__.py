"""Views that only the Targeting page uses."""
