"""Selectors that pick whole columns."""
