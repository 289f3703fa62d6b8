"""Figures, exports and the model file."""
