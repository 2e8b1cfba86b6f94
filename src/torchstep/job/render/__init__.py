"""What is made from a job: variables, pods, scheduling objects, and what a step adds."""
