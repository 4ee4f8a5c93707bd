"""Random files that point at one another."""

from tests.secrets.made_up import made_up

NAMES = ["CLAUDE.md", "AGENTS.md", "docs/guide.md", "docs/notes.md", "memory-bank/now.md", "src/main.ts"]
_LINES = [
    *["# Một", "## 二 two", "## 3. Three", "", "plain 🚀 text", "- item", "x\u200by", f"key {made_up('ghp_', 36)}"],
    *["[a](docs/guide.md#một)", "[b](/docs/notes.md#二-two)", "[c](/docs/Guide.md)", "[d](#mot)", "[[notes]]"],
    *[
        "`src/main.ts`",
        "`docs/notes.md`",
        "`src/main.ts:6`",
        "`docs/guide.md` §3",
        "see @docs/guide.md",
        "@docs/notes.md, too",
    ],
]


def random_text(rng):
    return "".join(f"{line}\n" for line in rng.choices(_LINES, k=rng.randint(2, 14)))
