"""Selection, suppression, redaction, the baseline, fixes and workers."""
