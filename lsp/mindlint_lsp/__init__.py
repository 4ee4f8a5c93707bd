"""The mindlint language server."""
