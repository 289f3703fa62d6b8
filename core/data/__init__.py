"""Reading files, column kinds, roles, profiles, splits and preparation."""
