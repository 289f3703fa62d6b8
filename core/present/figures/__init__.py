"""Plotly figures: pure functions of summaries and aggregates."""
