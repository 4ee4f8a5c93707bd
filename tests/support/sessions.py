"""Session files for tests and benchmarks."""

import json

from mindlint.config.places import BUDGET

FOLDER = ".claude/sessions/session-3"
MIND = f"{FOLDER}/_mind-s-3.md"
CONTEXT = f"{FOLDER}/_context-s-3.md"
RESULT = "runs/r1/review.md"
EMPTY = "(trống — khai)"
COMPACTED = "## MIND-1 — 2026-03-02T09:30\n\n(đã nén — 1a2b3c4d)\n\n"
HEADER = """\
# _mind-s-3

<!-- MIND-RULES-START -->
Cấm hai dạng dòng sau, ở phía dưới `<!-- MIND-RULES-END -->`:

> anh: nguyên văn

ts: 2026-01-01T00:00
<!-- MIND-RULES-END -->

<!-- MIND-TOP -->

"""


def block(number, a="Đã chạy thử trên Windows.", d="- **Tên gói** [đang-cãi] ngắn hay dài?", e=None):
    e = e or f"- người soát: ĐẠT → `{RESULT}`"
    sections = {"A": a, "B": "Viết tiếp phần khoá tệp.", "C": EMPTY, "D": d, "E": e}
    return f"## MIND-{number} — 2026-03-02T09:30\n\n" + "".join(f"### {k}\n\n{v}\n\n" for k, v in sections.items())


def marked(text, part="MIND-0"):
    """The text with the first `part` marked as the span that a rule must report."""
    return text.replace(part, f"«{part}»", 1)


def pauses(count, folder=FOLDER):
    return {f"{folder}/_pause-{number}.md": "ts: 2026-03-02T09:30\n" for number in range(1, count + 1)}


def budget(**keys):
    return {BUDGET: json.dumps({"mind_ctx_kb": 32, "session_ctx_kb": 64, **keys}, indent=2)}


def session(*blocks, paused=None):
    """An open session with these blocks, the newest first."""
    blocks = blocks or (block(0),)
    return {
        **budget(),
        **pauses(len(blocks) - 1 if paused is None else paused),
        MIND: HEADER + "".join(blocks),
        CONTEXT: "# Context\n\n> anh: cứ thế mà làm\n",
        RESULT: "ĐẠT\n",
    }
