"""Recipes, the task registry, the fold runner and results. It knows no task by name."""
