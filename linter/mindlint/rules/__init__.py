"""The rules: one a file, under its family. A family's `applies` says which files are worth loading it for."""
