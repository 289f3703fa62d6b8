"""The five studies as lessons, and classic mistakes."""
