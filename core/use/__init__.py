"""What a fitted model is used for: scoring, explaining a case and what-if."""
