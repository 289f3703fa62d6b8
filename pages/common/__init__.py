"""Widgets that pages share, and the visitor's workspace."""
