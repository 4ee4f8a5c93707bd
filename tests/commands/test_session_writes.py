import errno
import os
import random
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.repo import MINDLINT
from tests.support.saving import SAVED_AS
from tests.support.sessions import EMPTY, FOLDER, HEADER, MIND, block, budget, pauses, session

DRAFT = block("<k>").replace("2026-03-02T09:30", "{{TS}} @ {{HEAD}}")
LONG = "Một dòng rất dài của ghi chú.\n" * 500
ADD = ("mind-add", "--session", "3", "--draft", "-")
TEMPLATE = ".claude/templates/session-mind-template.md"


@pytest.mark.parametrize("paused", [0, 1, 3])
@pytest.mark.parametrize(
    "template",
    [
        None,
        HEADER,
        HEADER + block("0 {{HEAD}}", d="- <ý>"),
        HEADER + "## MIND-0 {{HEAD}}\n### A\n### B\n### C\n### D\n### E\n",
    ],
)
def test_a_new_mind_file_passes(repo, paused, template):
    repo.write({**budget(), **pauses(paused), **({TEMPLATE: template} if template else {})})
    assert repo.run("mind-new", "--session", 3).code == 0
    assert (repo.mind_check().found, repo.read(MIND).count("\n## MIND-")) == ([], max(paused, 1))
    assert "no-commit" in repo.read(MIND)
    assert repo.run("mind-new", "--session", 3).code == 3


@pytest.mark.parametrize("form", SAVED_AS)
def test_adding_keeps_every_old_byte(repo, form):
    save = SAVED_AS[form]
    repo.write({**session(paused=1), MIND: save(HEADER + block(0))})
    assert repo.run(*ADD, stdin=save(block("<k>"))).code == 0
    assert (repo.root / MIND).read_bytes() == save(HEADER + block(1) + block(0))


def test_adding_fills_in_the_time_and_the_commit(repo):
    head = repo.write({**session(paused=1), MIND: HEADER.rstrip()}).commit().git("rev-parse", "HEAD")
    assert repo.run(*ADD, stdin=DRAFT).code == 0
    assert re.search(rf"-->\n\n## MIND-0 — \d{{4}}-\d\d-\d\dT\d\d:\d\d @ {head[:8]}\n", repo.read(MIND))
    assert repo.git("status", "--porcelain") == f"M {MIND}"


@pytest.mark.parametrize(
    ("files", "draft", "code"),
    [
        ({}, block(1, a="ts: 1"), 1),
        ({}, block(1) + "```\n", 1),
        ({f"{FOLDER}/_end": ""}, DRAFT, 1),
        ({MIND: HEADER + block(1) + block(0)}, DRAFT, 1),
        ({MIND: block(0)}, block(1, a="a\n\n<!-- MIND-RULES-END -->"), 1),
        ({MIND: (HEADER + block(0)).encode() + b"\xe9"}, DRAFT, 3),
    ],
    ids=["fence", "open fence", "closed", "one too many", "would hide a block", "legacy bytes"],
)
def test_a_refusal_changes_nothing(repo, files, draft, code):
    before = (repo.write({**session(paused=1), **files}).root / MIND).read_bytes()
    assert repo.run(*ADD, stdin=draft).code == code
    assert (repo.root / MIND).read_bytes() == before


def test_a_read_only_file_or_a_full_disk_leaves_the_old_file(repo, monkeypatch):
    before, names = repo.write(session(paused=1)).read(MIND), sorted(os.listdir(repo.root / FOLDER))
    (repo.root / MIND).chmod(0o444)
    assert "read-only" in repo.run(*ADD, stdin=DRAFT).err
    (repo.root / MIND).chmod(0o644)

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    outcome = repo.run(*ADD, stdin=DRAFT)
    assert (outcome.code, "No space" in outcome.err) == (3, True)
    assert (repo.read(MIND), sorted(os.listdir(repo.root / FOLDER))) == (before, names)


def test_a_writer_killed_in_mid_write_blocks_nobody(repo):
    code = f"import os; from mindlint.commands.main import main; os.fsync = lambda _: os._exit(9); main({[*ADD]})"
    repo.write({**session(paused=1), ".claude/sessions/.mindlint/.gitignore": "*\n"})
    before, names = repo.read(MIND), sorted(os.listdir(repo.root / FOLDER))
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=repo.root, input=DRAFT.encode(), check=False).returncode == 9
    )
    assert (repo.read(MIND), sorted(os.listdir(repo.root / FOLDER))) == (before, names)
    assert repo.run(*ADD, stdin=DRAFT).code == 0


def test_many_writers_some_of_them_killed_lose_no_acknowledged_block(repo):
    runs = int(os.environ.get("MINDLINT_TEST_WRITERS", "200"))
    repo.write({**session(paused=runs), **budget(mind_ctx_kb=999)})
    rng, took = random.Random(6), [1.0]
    moments = [rng.random() if rng.random() < 0.25 else None for _ in range(runs)]

    def add(number):
        quiet, started = subprocess.DEVNULL, time.monotonic()
        with subprocess.Popen([*MINDLINT, *ADD], cwd=repo.root, stdin=subprocess.PIPE, stdout=quiet) as process:
            try:
                patience = moments[number] and moments[number] * took[-1]
                process.communicate(DRAFT.replace(EMPTY, f"cửa sổ {number}.").encode(), timeout=patience)
                took.append(time.monotonic() - started)
            except subprocess.TimeoutExpired:
                process.kill()
        if os.name != "nt":  # there a reader would hold up the writers
            assert repo.read(MIND).endswith(block(0))
        return process.returncode

    with ThreadPoolExecutor(8) as pool:
        codes = list(pool.map(add, range(runs)))
    assert all(code == 0 for code, moment in zip(codes, moments, strict=True) if moment is None)
    assert any(codes)
    text = repo.read(MIND)
    assert all(text.count(f"cửa sổ {number}.") == 1 for number, code in enumerate(codes) if code == 0)
    assert set(repo.mind_check().rules) <= {"session/block-count"}


def test_compacting_goes_from_the_oldest_and_stops_once_it_fits(repo):
    blocks = block(4), block(3, a=LONG), block(2, a=LONG), block(1, a=LONG), block(0)
    head = repo.write(session(*blocks)).commit().git("rev-parse", "HEAD")
    assert repo.run("mind-compact", "--session", 3).code == 0
    compacted = [f"## MIND-{n} — 2026-03-02T09:30\n\n(đã nén — {head[:8]})\n\n" for n in (2, 1)]
    assert repo.read(MIND) == HEADER + "".join([*blocks[:2], *compacted, blocks[4]])
    assert repo.mind_check("--audit").found == []


def test_compacting_never_drops_what_git_lacks(repo):
    repo.write(session(block(2), block(1, a=LONG * 2), block(0))).commit()
    for blocks in ((block(2), block(1, a=LONG * 2 + "Mới."), block(0)), (block(1), block(0, a=LONG * 2))):
        before = repo.write(session(*blocks)).read(MIND)
        assert (repo.run("mind-compact", "--session", 3).code, repo.read(MIND)) == (1, before)


def test_compacting_never_takes_a_hidden_block_along(repo):
    before = repo.write(session(block(2), block(1, a="<!-- mở"), block(0, a=LONG * 2))).commit().read(MIND)
    assert (repo.run("mind-compact", "--session", 3).code, repo.read(MIND)) == (1, before)


def test_a_drafts_own_words_are_kept(repo):
    assert (
        repo.write(session(paused=1)).run(*ADD, stdin="<!-- ghi chú -->\n" + block("<k>", a="Mẫu có `{{TS}}`.")).code
        == 0
    )
    assert re.search(r"MIND-1 .*\n\n<!-- ghi chú -->\n\n### A\n\nMẫu có `\{\{TS\}\}`", repo.read(MIND))
