"""Metrics, intervals and cut-offs."""
