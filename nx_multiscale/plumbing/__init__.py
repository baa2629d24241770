"""What any room may use, and what knows nothing of graphs: messages, tables of choices, and safe writing."""
