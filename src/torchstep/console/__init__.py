"""Shows a step to a person, for every front end that has a standard output."""
