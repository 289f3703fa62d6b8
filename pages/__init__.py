"""One thin file per page of the app."""
