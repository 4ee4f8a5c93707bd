"""OpenClaw. Its workspace's names are common ones, so they count only beside its persona files."""

from mindlint.harnesses.table import Harness, Place

_SIGNS = ("SOUL.md", ".openclaw")

HARNESS = Harness(
    "openclaw",
    "OpenClaw",
    checked="2026-12-26",
    sources=(
        "https://github.com/openclaw/openclaw/blob/013c24e74a262690bbe83a479f03f50404a8ef13/docs/concepts/agent-workspace.md",
    ),
    signs=_SIGNS,
    places=(
        Place("AGENTS.md", "instructions", beside=_SIGNS),
        Place("SOUL.md", "instructions", beside=("AGENTS.md", "IDENTITY.md", "USER.md", ".openclaw")),
        *(Place(name, "instructions", beside=_SIGNS) for name in ("TOOLS.md", "IDENTITY.md", "USER.md")),
        *(Place(name, "prompt", beside=_SIGNS) for name in ("HEARTBEAT.md", "BOOT.md", "BOOTSTRAP.md")),
        Place("memory/**/*.md", "memory", beside=_SIGNS),
    ),
)
