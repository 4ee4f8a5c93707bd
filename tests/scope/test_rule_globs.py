import pytest

from mindlint.db.snapshot import Snapshot
from mindlint.scope.glob_matching import glob_matcher
from mindlint.scope.rule_globs import rule_globs

CLAUDE, CURSOR = ".claude/rules/a.md", ".cursor/rules/a.mdc"


@pytest.mark.parametrize(
    ("path", "keys", "globs"),
    [
        (
            CLAUDE,
            'paths:\n  - "a/*.{c,h}" # code\n  # old\n  - b c/**\n  - app/[id]/*',
            ["a/*.{c,h}", "b c/**", "app/[id]/*"],
        ),
        (CLAUDE, "paths: ['a/**', b/*.{c,h}]", ["a/**", "b/*.{c,h}"]),
        (CLAUDE, "paths: []", []),
        (CURSOR, "globs: *.{ts,tsx}, db/**\nalwaysApply: false", ["*.{ts,tsx}", "db/**"]),
        (CURSOR, "globs: a/**\nalwaysApply: true", []),
        (".github/instructions/a.instructions.md", 'applyTo: "a/**, b/**"', ["a/**", "b/**"]),
        (".kiro/steering/a.md", "inclusion: fileMatch\nfileMatchPattern: 'a/**'", ["a/**"]),
        (".windsurf/rules/a.md", "trigger: manual\nglobs: a/**", []),
    ],
)
def test_globs_in_each_spelling(repo, path, keys, globs):
    db = Snapshot.open(str(repo.write({path: f"---\n{keys}\n---\n"}).root.resolve()))
    found = rule_globs(db, db.file(path))
    assert [glob.pattern for glob in found] == [glob.span.of(db.file(path).text) for glob in found] == globs


@pytest.mark.parametrize(
    ("glob", "matches"),
    [("**/*.{ts,c}", True), ("./src/{a,{b,c}}/*", True), ("src/**", True), ("*.ts", False), ("{a,b}" * 40, False)],
)
def test_a_glob_starts_at_its_folder(glob, matches):
    assert glob_matcher(glob)("src/b/x.ts") == matches
