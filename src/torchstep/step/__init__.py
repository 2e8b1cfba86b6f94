"""A job that someone waits for: started or adopted, followed, explained and stopped."""
