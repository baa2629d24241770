"""Methods outside the scan: Walktrap, surprise, dendrograms, label propagation, and Louvain's and Leiden's levels."""
