"""Views that only the What-if page uses."""
