"""What the command `nx-multiscale` does with its options. It uses the package as any program would."""
