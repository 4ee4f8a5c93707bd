"""Check 10, and what the write hook holds against the file on disk."""

import pytest

from mindlint.db.snapshot import Snapshot
from mindlint.engine.session_writes import lost_text
from mindlint.text.source import Source
from tests.secrets.made_up import made_up
from tests.support.sessions import COMPACTED, CONTEXT, EMPTY, FOLDER, HEADER, MIND, RESULT, block, marked, session

KEY = made_up("ghp_", 36)
FENCE = {"mindlint.toml": "[[fence]]\nname = 'todo'\nfiles = ['**/_mind*']\nforbid = 'TODO'\n"}


def refused(repo, path, text):
    db = Snapshot.open(str(repo.root))
    found = lost_text(db, db.overlaid({path: Source.of(text)}), path)
    db.close()
    return [diagnostic.rule for diagnostic in found]


@pytest.mark.parametrize(
    "blocks",
    [
        (block(2, a="Sửa."), block(1), block(0)),
        (block(2), block(1), marked(block(0, a="Sửa."))),
        (marked(block(2), "MIND-2"), block(0)),
        (block(2), COMPACTED, block(0)),
        (block(2), block(1), block(0).replace("Windows", "[đã che 0a1b2c3d]")),
        (block(2), block(1), marked(block(0).replace("Windows.", "[đã che 0a1b2c3d]").replace("khoá", "mở"))),
    ],
    ids=["top", "old", "dropped", "compacted", "masked", "masked and changed"],
)
@pytest.mark.parametrize("commit", [False, True])
def test_old_blocks(repo, blocks, commit):
    repo.write(session(block(2), block(1), block(0))).commit()
    repo.expect("session/immutable", session(*blocks, paused=2), commit=commit)


# For each kind of fault: a piece of a sound block, the faulty text that was written there, and its mend.
MENDS = {
    "label": ("**Tên gói** [đang-cãi]", "**Tên gói**", "**Tên gói** — `đã-chốt`"),
    "near miss": ("[đang-cãi]", "[dang cai]", "[đang-cãi]"),
    "unknown label": ("[đang-cãi]", "[chờ]", "[treo-chờ-anh]"),
    "denial": ("- **Tên gói** [đang-cãi] ngắn hay dài?", "Không có.", EMPTY),
    "blank section": (EMPTY, "", "Đổi thứ tự."),
    "missing section": (f"### C\n\n{EMPTY}", "", f"### C — kế-hoạch\n\n{EMPTY}"),
    "wrong heading": ("### C", "### Kế hoạch", "### C"),
    "quote": (EMPTY, "> anh: cứ làm\n> ngay đi", "Được làm ngay, xem PAUSE-1."),
    "ts": (EMPTY, "ts: 10:05", "Dừng lúc 10:05."),
    "secret": (EMPTY, f"khoá `{KEY}`", "khoá của CI"),
    "invisible": (EMPTY, "a\u200bb", "ab"),
    "conflict": (EMPTY, "<" * 7 + " a\nmột\n=======\nhai\n" + ">" * 7 + " b", "hai"),
    "open fence": (EMPTY, "```\nmake", "```\nmake\n```"),
    "open comment": (EMPTY, "x\n\n<!-- sau", "x\n\n<!-- sau -->"),
    "blank": ("2026-03-02T09:30", "{{TS}}", "2026-03-02T09:30"),
    "prompt": (EMPTY, "<kế hoạch đổi gì, vì sao>", EMPTY),
    "pointer": (RESULT, "runs/r1/reveiw.md", RESULT),
    "no pointer": (f" → `{RESULT}`", "", f" → `{RESULT}`"),
    "team's fence": (EMPTY, "TODO đo lại", "Sẽ đo lại."),
    "legacy bytes": (EMPTY, "caf\udce9", "café"),
}


@pytest.mark.parametrize("kind", MENDS)
def test_a_fault_excuses_its_mend_and_nothing_else(repo, kind):
    sound, faulty, mend = MENDS[kind]

    def mind(text, database="SQLite"):
        return HEADER + block(2) + block(1, a=f"Dùng {database}.").replace(sound, text) + block(0)

    repo.write({**session(paused=2), **FENCE, MIND: mind(faulty)})
    assert refused(repo, MIND, mind(mend)) == []
    assert refused(repo, MIND, mind(mend, "Postgres")) == ["session/immutable"]
    assert refused(repo, MIND, mind(mend, "SQLite hay Postgres")) == ["session/immutable"]
    assert refused(repo, MIND, mind(faulty.replace("\udce9", "?"), "Postgres")) == ["session/immutable"]


@pytest.mark.parametrize(
    ("d", "is_mend"),
    [
        ("- một [mới-nêu]\n- hai\n- ba [treo-chờ-anh]", True),
        ("- bốn [mới-nêu]\n- hai\n- ba [treo-chờ-anh]", False),
        ("- một [mới-nêu]\n- ba [treo-chờ-anh]", False),
        ("- một [mới-nêu]\n- hai\n- ba [đã-chốt]", False),
    ],
)
@pytest.mark.parametrize("commit", [False, True])
def test_labelling_an_item_changes_no_item(repo, d, is_mend, commit):
    repo.write(session(block(1), block(0, d="- một\n- hai\n- ba [treo-chờ-anh]"))).commit()
    new = block(0, d=d)
    repo.expect("session/immutable", session(block(1), new if is_mend else marked(new)), commit=commit)


def test_a_wrong_number_excuses_renumbering_and_no_loss(repo):
    repo.write(session(block(2, a="c"), block(1, a="b"), block(1, a="a"), block(0)))
    assert refused(repo, MIND, HEADER + block(3, a="c") + block(2, a="b") + block(1, a="a") + block(0)) == []
    assert refused(repo, MIND, HEADER + block(2, a="c") + block(1, a="a") + block(0)) == ["session/immutable"]


def test_a_block_0_that_was_never_filled_in_may_be(repo):
    untouched = "## MIND-0 — 2026-03-02T09:30\n" + "".join(f"### {letter}\n{EMPTY}\n" for letter in "ABCDE")
    assert refused(repo.write(session(block(1), untouched)), MIND, HEADER + block(1) + block(0)) == []


def test_a_block_may_change_until_it_is_below_the_top(repo):
    repo.write(session(block(0))).commit().write(session(block(1), block(0, a="Sửa."))).commit()
    assert repo.check().found == []


def test_a_block_may_be_mended_once(repo):
    repo.write(session(block(1), block(0, d="- một"))).commit()
    assert repo.write(session(block(1), block(0, d="- một [mới-nêu]"))).commit().check().found == []
    assert repo.write(session(block(1), block(0, d="- một [gần-chốt]"))).check().rules == ["session/immutable"]


def test_a_secret_may_be_masked(repo):
    repo.write(session(block(1), block(0, a=f"khoá {KEY}"))).commit()
    assert repo.check("--fix").found == []


def test_a_closed_session_is_held_to_head_and_a_closing_one_to_its_history(repo):
    repo.write(session(block(1), block(0))).commit()
    repo.write({**session(block(1), block(0, a="Sửa.")), f"{FOLDER}/_end": ""})
    assert repo.check().rules == ["session/immutable"]
    assert repo.commit().check().rules == []
    assert repo.remove(f"{FOLDER}/_end").mind_check("--audit", "--closed").rules == ["session/immutable"]


def test_a_write_may_compact_only_a_block_that_is_kept_elsewhere(repo):
    compacted, set_aside = HEADER + block(2) + COMPACTED + block(0), f"{FOLDER}/_compacted-s-3.md"
    assert refused(repo.write(session(block(2), block(1), block(0))), MIND, compacted) == ["session/immutable"]
    assert refused(repo.write({set_aside: block(1)}), MIND, compacted) == []
    assert refused(repo, set_aside, "") == ["session/append-only"]


def test_a_write_may_only_add_to_the_context_file(repo):
    repo.write(session())
    assert refused(repo, CONTEXT, repo.read(CONTEXT) + "> anh: thêm\n") == []
    assert refused(repo, CONTEXT, "> anh: thêm\n") == ["session/append-only"]
    assert refused(repo.write({"mindlint.toml": "rules.'session/append-only' = 'off'"}), CONTEXT, "") == []
