"""Every kind of reference: finding, dating, resolving, judging and respelling it."""
