"""What tells a script, and a comment in one. The write hook imports this, so it imports nothing."""

SHELL_ENDINGS = (".sh", ".bash", ".zsh", ".ps1", ".psm1", ".bat", ".cmd")
CODE_ENDINGS = (".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".pl")

# These two are patterns.
POSIX_SHELL = "(?:ba|z|da)?sh"
COMMENT_LINE = r"[ \t]*(?:#(?!!)|//)"
