"""Columns that give the answer away, or are recorded after it."""
