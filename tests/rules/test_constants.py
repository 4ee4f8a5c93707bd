import pytest

from mindlint.config.places import BUDGET
from tests.support.sessions import budget


def constant(source, more=""):
    return {"mindlint.toml": f"[[constant]]\nname = 'CAP'\nsource = {source}\n{more}\n"}


@pytest.mark.parametrize(
    ("source", "files"),
    [
        ("'n.json :: a.b'", {"n.json": '{"a": {"b": 1024.0}}'}),
        ("'n.toml :: a.b'", {"n.toml": "[a]\nb = 1_024\n"}),
        ("'n.go :: LIMIT'", {"n.go": "const LIMIT int = 1024\n"}),
        ("'n.yml :: a.0'", {"n.yml": "a:\n  - 1024\n"}),
        ("'n.ts :: LIMIT'", {"n.ts": "export const LIMIT: number = 1_024; // bytes\n"}),
        ("{ file = 'n.md', pattern = 'tối đa (?P<value>[\\d,]+)' }", {"n.md": "tối đa 1,024 dòng\n"}),
    ],
)
def test_sources_and_mentions(repo, source, files):
    text = "CAP = «9», `CAP`: «9», **CAP** («9» KB), CAP：«9.5»\n\n| CAP | «9» |\n\nCAP = 1,024; CAP × 9; CAP == 9; MY_CAP = 9; CAP = 1000 + 24; CAP = 0x400\n"
    outcome = repo.expect("const/drift", {**constant(source), **files, "CLAUDE.md": text, "MEMORY.md": "CAP = 9\n"})
    assert outcome.found[0]["related"][0]["path"] == next(iter(files))
    assert repo.check("--fix", "--unsafe-fixes").found == []


def test_a_count_of_files(repo):
    config = constant(
        "{ count = ['roles/*.md', '!README.md'] }", "files = ['*.md']\nmentions = ['(?P<value>\\d+) roles']"
    )
    files = {"roles/a.md": "", "roles/README.md": "1 roles\n", "STATUS.md": "«2» roles\n", "CHANGELOG.md": "7 roles\n"}
    repo.expect("const/drift", {**config, **files})


def test_a_string(repo):
    repo.expect(
        "const/drift",
        {**constant("'n.json :: a'"), "n.json": '{"a": "v2"}', "CLAUDE.md": 'CAP = "«v1»"; CAP: the cap\n'},
    )


@pytest.mark.parametrize("files", [{}, {"n.json": "{"}, {"n.json": "{}"}, {"n.json": '{"a": [1]}'}])
def test_a_source_with_no_value(repo, files):
    repo.expect("const", {"mindlint.toml": "\n«[[constant]]»\nname = 'CAP'\nsource = 'n.json :: a'\n", **files})


def test_budget_keys_need_no_config(repo):
    text = "`mind_ctx_kb` × 1024, `mind_ctx_kb` = «32», width.cap: «4»\n"
    repo.expect("const/copy", {**budget(width={"cap": 4}), "CLAUDE.md": text})


def test_unread_keys(repo):
    text = budget(_note="", used=1, unused=2)[BUDGET].replace('"unused"', '«"unused"»')
    repo.expect("const/unread", {BUDGET: text, "scripts/a.py": "b['used']\n", "MEMORY.md": "unused\n"})


def test_a_canonical_assignment(repo):
    home = "# mindlint: canonical\nSTAMP = re.compile(r'^ts: (.+)$')\nSHORT = 'a'  # canonical-single-truth\nFREE = 'long enough'\n"
    files = {
        "scripts/a.py": home,
        "scripts/b.py": "«STAMP» = 'x'\nT = find('«^ts: (.+)$»')\nB = 'a'\nC = 'long enough'\n",
        ".claude/hooks/c.js": "const time = /«^ts: (.+)$»/;\n// STAMP is '^ts: (.+)$'\n",
        "scripts/d.py": "from a import STAMP\n",
    }
    repo.expect("const", {**budget(), **files})


ROLES = {
    "mindlint.toml": "[[constant]]\nname = 'ROLES'\nsource = { names = ['agents/*.md'] }\nfiles = ['run']\n",
    "agents/ctx-audit.md": "",
    "agents/lead.md": "",
}


@pytest.mark.parametrize(
    "text",
    [
        "const ROLES = [\n  'lead', // isn't 'old' (any more]\n  'ctx-audit',\n];\nif (!ROLES.includes('x')) stop();",
        'const ROLES: Set<string> = new Set(["lead", "ctx-audit"]);',
        "ROLES = frozenset({'lead', 'ctx-audit'})  # 'x'",
        "ROLES = {'lead': 'opus', 'ctx-audit': 'haiku'}",
        "ROLES=(lead ctx-audit)",
        "$ROLES = @('lead', 'ctx-audit')",
        "ROLES = ['lead', 'ctx-audit', '«gone»']",
        "ROLES = [«'lead'»]",
        "ROLES = ['never closed'",
    ],
)
def test_a_list_of_names(repo, text):
    repo.expect("const", {**ROLES, "run": text + "\n"})


def test_a_list_of_names_in_prose(repo):
    config = ROLES["mindlint.toml"].replace("'run'", "'a.md'") + "mentions = ['Roles: (?P<value>.+)']\n"
    text = "Roles: lead and ctx-audit.\n\nRoles: `lead`, `«ctx-adit»`\n"
    outcome = repo.expect("const", {**ROLES, "mindlint.toml": config, "a.md": text})
    assert "ROLES has ctx-adit, with no such file, and lacks ctx-audit" in outcome.words


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Keep under `mind_ctx_kb` (48 KB) always.", "Keep under `mind_ctx_kb` always."),
        ("Cap: `mind_ctx_kb` = 48.", "Cap: `mind_ctx_kb`."),
        ("Cap: `mind_ctx_kb = 48` now", "Cap: `mind_ctx_kb` now"),
        ("| mind_ctx_kb | 48 |", "| mind_ctx_kb | 48 |"),
        ("mind_ctx_kb = 48 is the cap", "mind_ctx_kb = 48 is the cap"),
    ],
)
def test_the_fix_writes_no_copy_where_copies_are_forbidden(repo, before, after):
    outcome = repo.write({**budget(), "CLAUDE.md": before + "\n"}).check("--fix", "--unsafe-fixes")
    assert (repo.read("CLAUDE.md"), "const/copy" in outcome.rules) == (after + "\n", False)


def test_a_toml_home_is_not_confused_with_a_key_of_the_same_name(repo):
    files = {"n.toml": "# b = 1\n[x]\na.b = 2\n[a]\nb = 3\n", "CLAUDE.md": "CAP = «9»\n"}
    assert repo.expect("const/drift", {**constant("'n.toml :: a.b'"), **files}).found[0]["related"][0]["line"] == 5
