"""What a job is: its schema, its model and its settings."""
