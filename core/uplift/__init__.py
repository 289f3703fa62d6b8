"""Uplift learners, the Qini curve and the verdict."""
