"""One module for each kind of input. Each sets `ADAPTER` to its subclass of `Adapter`."""
