"""The rules that `mind-check` and the write hook run. They are listed, so that a run imports no other rule."""

LAST_PAUSE_CHECK = 9  # checks up to this one run at every pause; the rest are the audit

# Each check's name and rules.
CHECKS = {
    1: ("owner quotes", ["fence/owner-quote"]),
    2: ("ts keys", ["fence/ts-key"]),
    3: ("secrets", ["secret/password", "secret/private-key", "secret/token"]),
    4: ("pointers", ["session/pointer"]),
    5: ("block numbers", ["session/block-number"]),
    6: ("block count", ["session/block-count", "session/declared-count"]),
    7: ("mind size", ["session/mind-size"]),
    8: ("context size", ["session/context-size"]),
    9: (
        "structure",
        [
            *("session/enclosure", "session/label", "session/section"),
            *("text/conflict-marker", "text/encoding", "text/invisible", "text/unclosed-fence"),
        ],
    ),
    10: ("old blocks", ["session/immutable"]),
    11: ("carried items", ["session/carry"]),
    12: ("placeholders", ["session/placeholder"]),
    13: ("run coverage", ["session/run-coverage"]),
    14: ("reload sources", ["session/reload-source"]),
    15: ("context file", ["session/append-only"]),
    16: ("compacted text", ["session/compacted"]),
    17: ("diaries", ["session/diary"]),
}

# Not what the agent's next write may settle: a pause marker, a link's target, a pack's other unit.
BLOCK_A_WRITE = [
    *("fence", "secret", "text", "agent/frontmatter", "pack/field", "pack/label"),
    *("session/block-number", "session/label", "session/section"),
]


def check_number(rule: str) -> int | None:
    """The numbered check that runs this rule."""
    return next((number for number, (_, rules) in CHECKS.items() if rule in rules), None)
