"""From a file's bytes to a table, one module per step."""
