"""Speed and quality, measured beside other tools. docs/benchmarks.md has the figures."""
