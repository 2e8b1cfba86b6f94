"""The Kubernetes API: a client, caches that watch it, and what pods say of their replicas."""
