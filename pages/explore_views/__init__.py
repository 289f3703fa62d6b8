"""Views that only the Explore page uses."""
