"""Whom an action would help."""
