"""Views that only the Data page uses."""
