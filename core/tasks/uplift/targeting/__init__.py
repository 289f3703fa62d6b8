"""Whom to treat with a budget, or in a pilot."""
