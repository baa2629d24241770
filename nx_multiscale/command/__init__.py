"""What the command `nx-multiscale` does with its options. It uses the public names, and the plumbing."""
