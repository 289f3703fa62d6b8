"""Views that only the Models page uses."""
