"""The protocol's edge: the only importer of pygls and lsprotocol."""
