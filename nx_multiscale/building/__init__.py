"""Make a graph of data that is none yet: points by their neighbours, and series by their correlations."""
