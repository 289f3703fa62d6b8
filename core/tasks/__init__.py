"""One folder for each kind of question, from its dataset to its report."""
