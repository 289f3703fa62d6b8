"""Views that only the Classroom page uses."""
