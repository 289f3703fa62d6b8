"""Guards, visitors and start-up."""
