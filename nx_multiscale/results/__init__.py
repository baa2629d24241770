"""What a scan returns: `Scales` and `Scale`, their tables and text, and their saved form."""
