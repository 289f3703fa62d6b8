"""Samplers, classifiers, selectors and uplift learners, each family with its catalogue."""
