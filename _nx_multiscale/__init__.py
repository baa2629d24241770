"""The few parts that must load without the package, as importing it takes about a second."""

__version__ = "0.2.0.dev0"
