"""Views that only the Forecast page uses."""
