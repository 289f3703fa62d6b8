"""Escaping, exports, figures and the report's frame, for every task."""
