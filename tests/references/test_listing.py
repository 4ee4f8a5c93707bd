import pytest

from mindlint.db.snapshot import Snapshot
from mindlint.references.listing import references_in
from mindlint.text.span import splice

FILES = {"pkg/src/a.ts": "a\nb\n", "pkg/src/b.ts": "", "pkg/R.md": "## 1. Build\n\n## 2. Test\n"}


def listed(repo, text, name="pkg/CLAUDE.md"):
    db = Snapshot.open(str(repo.write({**FILES, name: text}).root))
    return db, references_in(db, db.file(name))


def test_every_kind_resolves_to_a_path_and_a_place(repo):
    db, found = listed(repo, "[a](R.md#2-test) [[R]] @R.md `src/` `src/*.ts` a.ts:2 R.md §1\n```\nsrc/\n  a.ts\n```\n")
    resolved = [(reference.kind, *reference.resolve(db)[1:]) for reference in found]
    assert [(kind, path, place and place.of(FILES[path])) for kind, path, place in resolved] == [
        ("link", "pkg/R.md", "## 2. Test"),
        ("wiki link", "pkg/R.md", None),
        ("import", "pkg/R.md", None),
        ("path", "pkg/src", None),
        ("glob", "pkg/src", None),
        ("citation", "pkg/src/a.ts", "b"),
        ("section", "pkg/R.md", "## 1. Build"),
        ("tree entry", "pkg/src", None),
        ("tree entry", "pkg/src/a.ts", None),
    ]


@pytest.mark.parametrize(
    ("text", "path", "folder", "expected"),
    [
        ("`src/a.ts`", "pkg/lib/a.ts", None, "`lib/a.ts`"),
        ("`src/a.ts`", "lib/a.ts", None, "`lib/a.ts`"),
        ("`.\\src\\a.ts`", "pkg/lib/c.ts", None, "`.\\lib\\c.ts`"),
        ("`pkg/src/a.ts:2`", "pkg/lib/a.ts", None, "`pkg/lib/a.ts:2`"),
        ("`a.ts`", "lib/a.ts", None, "`a.ts`"),
        ("`a.ts`", "lib/c.ts", None, "`c.ts`"),
        ("`src/a.ts`", "app/src/a.ts", "app", "`src/a.ts`"),
        ("`src/a.ts`", "pkg/src/a.ts", "docs", "`pkg/src/a.ts`"),
        ("`../pkg/src/a.ts`", "pkg/src/a.ts", "docs/x", "`../../pkg/src/a.ts`"),
        ("`$CLAUDE_PROJECT_DIR/pkg/src/a.ts`", "lib/a.ts", "docs", "`$CLAUDE_PROJECT_DIR/lib/a.ts`"),
        ("`src/a.ts`", "pkg/my lib/a.ts", None, None),
        ("`src/**/*.ts`", "pkg/lib", None, "`lib/**/*.ts`"),
        ("[`src/a.ts`](./src/a.ts#L1)", "pkg/my lib/a.ts", None, "[`my lib/a.ts`](./my%20lib/a.ts#L1)"),
        ("[see a.ts](/pkg/src/a.ts)", "lib/c.ts", None, "[see c.ts](/lib/c.ts)"),
        ("[a](src/a.ts)", "pkg/src/a.ts", "docs", "[a](../pkg/src/a.ts)"),
        ("[a](mdc:pkg/src/a.ts)", "lib/a.ts", "docs", "[a](mdc:lib/a.ts)"),
        ("[[R|rules]]", "docs/S.md", None, "[[S|rules]]"),
        ("@R.md", "docs/S.md", None, "@../docs/S.md"),
        ("R.md §1", "pkg/S.md", None, "S.md §1"),
    ],
)
def test_respelling_keeps_the_style(repo, text, path, folder, expected):
    db, found = listed(repo, text)
    edits = found[0].respell(db, path, folder)
    assert (None if edits is None else splice(text, edits)) == expected


def test_a_tree_entry_is_respelled_only_within_its_folder(repo):
    text = "```\nsrc/\n└── a.ts\n```\n"
    db, (_, entry) = listed(repo, text)
    assert "└── c.ts" in splice(text, entry.respell(db, "pkg/src/c.ts"))
    assert (entry.respell(db, "lib/a.ts"), entry.respell(db, "lib/c.ts")) == ([], None)
