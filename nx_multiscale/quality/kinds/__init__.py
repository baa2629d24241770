"""One module for each name that `quality=` takes. Each sets `QUALITY` to its subclass of `Quality`."""
