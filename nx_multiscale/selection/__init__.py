"""Which partitions of a finished scan are scales. docs/selection.md follows the same steps."""
