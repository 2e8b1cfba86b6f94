"""What to start, stop and remove, when a job has ended, and the record of its attempts."""
