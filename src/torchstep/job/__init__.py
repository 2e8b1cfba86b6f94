"""Every rule about training jobs, once. Nothing here does I/O, reads a clock or holds a client."""
