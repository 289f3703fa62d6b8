"""Model and recipe files: their schemas and migrations."""
