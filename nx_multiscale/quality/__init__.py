"""Quality functions, each as an objective of sparse links less rank-one null terms. Nothing here runs a search."""
