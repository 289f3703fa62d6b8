"""The queue of long work and its workers."""
