"""One file for each harness. A new file with a `HARNESS` in it is all that adding one takes."""
