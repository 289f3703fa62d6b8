"""The sample tables, and the code that makes them."""
