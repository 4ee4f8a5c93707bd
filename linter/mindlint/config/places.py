"""Where the config and the session files are by default. The write hook imports this before anything else."""

CONFIG_NAMES = ("mindlint.toml", ".mindlint.toml", "pyproject.toml")
BASELINE = ".mindlint-baseline.json"
SESSIONS = ".claude/sessions"
BUDGET = ".claude/agent-memory/memory-budget.json"
SESSION_PATHS = {
    "folder": [f"{SESSIONS}/session-<N>"],
    "mind": ["_mind-s-<N>.md"],
    "context": ["_context-s-<N>.md"],
    "pause": ["_pause-*.md", "pause-*.md"],
    "end": ["_end", "_end.md"],
    "budget": [BUDGET],
    "template": [".claude/templates/session-mind-template.md"],
    "ledger": [".claude/WAL.md"],
    "diary": [],
}
