"""Key shapes, the scanner and redaction."""
