"""One validated `Network` of arrays for any kind of input, and partitions as labels on it."""
