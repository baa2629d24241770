"""What any room may use, and what knows nothing of graphs: the text of messages, and writing files safely."""
