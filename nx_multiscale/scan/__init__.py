"""Where to optimise, and the pool of partitions that this finds. The only room that starts workers."""
