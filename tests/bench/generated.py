"""Benchmarks on projects that are made on the spot."""

import json
import sys

from tests.bench.measuring import Command, row, side_by_side
from tests.support.repo import MINDLINT, Repo
from tests.support.sessions import CONTEXT, FOLDER, HEADER, MIND, block, budget, pauses, session

_PARSER = "`import markdown_it`"
_NOTE = "- Đã đo lại `src/queue.py` trên Windows: chậm hơn ở bước khoá tệp, xem [ghi chú](docs/do-dac.md).\n"


def _full_session(folder):
    """A mind file just under 32 KB, with each of its blocks committed in turn."""
    repo = Repo(folder)
    blocks = []
    while len((HEADER + "".join(blocks)).encode()) < 30_500:
        blocks.insert(0, block(len(blocks), a=_NOTE * 15))
        repo.write(session(*blocks)).commit()
    return repo


def sessions(scratch):
    repo = _full_session(scratch / "session")
    text = repo.read(MIND)
    paused = text.count("\n## MIND-")
    draft = block("<k>").replace("2026-03-02T09:30", "{{TS}} @ {{HEAD}}").encode()
    sources = [MIND, CONTEXT, "docs/STATUS.md :: CURRENT STATE"]
    repo.write(
        {**budget(tiep_reload={"sources": sources}), "docs/STATUS.md": "## CURRENT STATE\n\n" + _NOTE * 15}
    ).commit()

    def mindlint(*arguments, **options):
        return Command([*MINDLINT, *arguments], repo.root, **options)

    def hook(path, **tool_input):
        event = {
            "cwd": str(repo.root),
            "tool_name": "Edit",
            "tool_input": {"file_path": str(repo.root / path), **tool_input},
        }
        return mindlint("hook", stdin=json.dumps(event).encode(), before=restore)

    def restore():
        """The session as it was before any pause, resume or added block of the benchmark."""
        for marker in (f"_pause-{paused}.md", "_tiep-1.md"):
            (repo.root / FOLDER / marker).unlink(missing_ok=True)
        repo.write({MIND: text})

    def with_marker():
        repo.write({MIND: text, **pauses(paused)})

    parser, bare, check, audit, add, pause, resume, hook_mind, hook_other = side_by_side(
        Command([sys.executable, "-c", "import markdown_it"], repo.root),
        Command([sys.executable, "-c", "pass"], repo.root),
        mindlint("mind-check", "--session", "3", before=restore),
        mindlint("mind-check", "--session", "3", "--audit"),
        mindlint("mind-add", "--session", "3", "--draft", "-", stdin=draft, before=with_marker),
        mindlint("mind-pause", "--session", "3", "--draft", "-", stdin=draft, before=restore),
        mindlint("mind-resume", "--session", "3", before=restore),
        hook(MIND, old_string="<!-- MIND-TOP -->\n\n", new_string="<!-- MIND-TOP -->\n\n" + block(99)),
        hook("src/app.ts", old_string="", new_string="export {};\n"),
    )
    row("`mind-check`, 32 KB", check, _PARSER, parser, 1.6)
    row("`mind-check --audit`", audit, _PARSER, parser, 3)
    row("`mind-add`", add, _PARSER, parser, 2.2)
    row("`mind-pause`", pause, _PARSER, parser, 3)
    row("`mind-resume`", resume, _PARSER, parser, 3.5)
    row("`hook`, that mind file", hook_mind, _PARSER, parser, 2.2)
    row("`hook`, a file not checked", hook_other, "`python -c pass`", bare, 2.5)


def _closed_sessions(folder, count):
    repo = Repo(folder)
    for number in range(count):
        place = FOLDER.replace("-3", f"-{number}")
        mind = HEADER + "".join(block(k, a=_NOTE * 15) for k in (2, 1, 0))
        repo.write({f"{place}/_mind-s-{number}.md": mind, f"{place}/_end": "ts: 1\n", **pauses(2, place)})
    return repo.commit()


def _pack(folder, count):
    """Each unit depends on the one before it."""
    config = (
        "[[pack]]\nfiles = ['prompts/*.md']\nid = 'P\\d+'\nfields = ['Goal', 'Rollback']\ndepends = ['Depends on']\n"
    )
    unit = "## P{0} Step\n\n**Goal**: speed up `src/part{0}.py`\n\n**Depends on**: {1}\n\n**Rollback**: revert\n"
    files = {f"prompts/P{n}.md": unit.format(n, f"P{n - 1}" if n else "none") for n in range(count)}
    return Repo(folder).write({"mindlint.toml": config, **files}).commit()


def growth(scratch):
    for name, make, count in (("closed sessions", _closed_sessions, 15), ("pack units", _pack, 200)):
        repos = [make(scratch / f"{name}-{size}", size) for size in (count, 10 * count)]
        small, large = side_by_side(*(Command([*MINDLINT, "check", "--no-cache"], repo.root) for repo in repos), runs=5)
        row(f"`check`, {10 * count:,} {name}", large, f"{count} of them", small, 12)
