"""The public functions, which check their arguments and call the rooms below. Start at `pipeline.py`."""
