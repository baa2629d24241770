"""The names under which this package writes results onto graphs and into tables."""

import re

OWN_OUTPUT = re.compile(
    r"(?:scale|name_at|confidence_at)_\d+|best_(?:scale|community|name|confidence)|requested_name"
    r"|multiscale(?:_confidence)?"
)
