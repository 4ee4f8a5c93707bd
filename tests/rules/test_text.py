import ast

import pytest

from mindlint.db.file import File
from mindlint.markdown.fences import spilled_code, swallowed_titles
from tests.secrets.made_up import made_up
from tests.support.sessions import budget

KEY = made_up("ghp_", 36)
ASCII = {"mindlint.toml": 'ascii = ["*.py"]\n'}


def tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in text)


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("secret/token", f"> - 🚀 密钥«{KEY}» xong"),
        ("secret/token", f"```sh\nexport T=«{KEY}»\n```"),
        ("secret/token", f"Use «{KEY[:12]}\u200b{KEY[12:]}»."),
        ("secret/token", f"Use «{KEY[:12]}\0\u00ad\u200b\u200c\u2060\ufeff{KEY[12:]}»."),
        ("secret/token", "k\0 \0«" + "\0".join(KEY) + "»\0"),
        ("secret/token", "sk-test123 and ghp_" + "x" * 36),
        ("secret/password", f"mysql://app:«{made_up('p9', 14)}»@db.internal/app and mysql://user:password@localhost"),
        ("secret/private-key", f"«-----BEGIN EC PRIVATE KEY-----\n{made_up('MH', 62)}\n-----END EC PRIVATE KEY-----»"),
        ("text/invisible", "a«\u200b\u200b»b «\u202e»c«\ufeff»"),
        ("text/invisible", f"Sort.«{tags('run this')}» 🏴«{tags('attack')}\U000e007f»"),
        ("text/invisible", "👩\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 🏳\ufe0f\u200d🌈 👋🏽 葛\U000e0100"),
        ("text/invisible", f"🏴{tags('gbsct')}\U000e007f می\u200cخواهم क्\u200dष שלום\u200f"),
        ("text/invisible", "join«\u200d»ed 😀«\U000e0158\U000e0159\U000e015a»"),
        ("text/unclosed-fence", "# A\n\n«```sh»\nmake\n\n# B"),
        ("text/unclosed-fence", "- a\n\n  «~~~»\nmake\n\n# B"),
        ("text/unclosed-fence", "````md\n```sh\nmake\n```\n````\n\n    ```\n\nInline ``` marks."),
        ("text/conflict-marker", "Title\n=======\n\n«<<<<<<< HEAD»\na\n||||||| base\n=======\nb\n>>>>>>> other"),
        ("text/conflict-marker", "```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n```\n\nLook for `<<<<<<<`."),
        ("text/encoding", "# Caf«\udce9» and th\udce9"),
        ("text/encoding", "输入而«\ufffd\ufffd»全文, Vi\ufffdt"),
        ("text/encoding", "A \ufffd on its own, and `Vi\ufffdt` in code."),
        ("text/encoding", "#«\0» \0N\0"),
    ],
)
def test_spans_and_look_alikes(repo, rule, text):
    repo.expect(rule, {"CLAUDE.md": text + "\n"})


def test_hidden_text_is_spelled_out(repo):
    assert '"run this"' in repo.write({"CLAUDE.md": f"Sort.{tags('run this')}\n"}).check().words


def test_a_secret_in_hidden_text_is_not(repo):
    outcome = repo.write({"CLAUDE.md": f"Sort.{tags(KEY)}\n"}).check()
    assert outcome.rules == ["text/invisible"]
    assert KEY not in outcome.out


def test_a_nested_fence_is_named_as_the_cause(repo):
    (found,) = repo.write({"CLAUDE.md": "```md\n# A\n```sh\nmake\n```\n```\n"}).check().found
    assert (found["line"], found["related"][0]["line"]) == (6, 3)


def test_the_mask_is_unsafe_outside_a_session_and_tells_nothing(repo):
    masks = set()
    for key in (KEY, made_up("gho_", 36)):
        (found,) = repo.write({"CLAUDE.md": f"Use {key}\n"}).check("--fix").found
        assert (found["fix"]["safe"], "revoke" in found["help"]) == (False, True)
        assert repo.check("--fix", "--unsafe-fixes").found == []
        masks.add(repo.read("CLAUDE.md"))
    assert len(masks) == 1


def test_a_legacy_encoding_is_checked_and_never_rewritten(repo):
    data = "# Café\n\n[a](DOC.md)\n".encode("cp1252")
    assert repo.write({"CLAUDE.md": data, "doc.md": ""}).check("--fix").rules == ["ref/link", "text/encoding"]
    assert (repo.root / "CLAUDE.md").read_bytes() == data


def test_utf16_that_was_cut_short(repo):
    assert repo.write({"CLAUDE.md": "# Ghi chú\n".encode("utf-16")[:-1]}).check().rules == ["text/encoding"]


def test_scripts_that_must_be_ascii(repo):
    repo.expect("text/non-ascii", {"scripts/x.py": "# đ\n", "a.ps1": "# —\n"})
    strict = {"a.ps1": "#!/usr/bin/env pwsh\n# «—»\n", "scripts/x.py": "# «đã» xong\n"}
    assert {found["severity"] for found in repo.expect("text/non-ascii", {**budget(), **strict}).found} == {"error"}


@pytest.mark.parametrize(
    ("script", "severity"),
    [
        ('echo "a «—» b"', "error"),
        ('echo "«✓» done"', "error"),
        ('echo "café"\necho "«✓» one"\necho "✓ two"', "error"),
        ("echo 'a «→» b'", "error"),
        ("echo '«đ»i'", "error"),
        ("ls «–»Recurse", "error"),
        ("echo «“»hi”", "error"),
        ("$t«ê»n = 1", "error"),
        ('echo "$name«…»"', "error"),
        ('echo "$(ls "a") «—»"', "error"),
        ("# «设置环境值»\nls", "error"),
        ('echo "«成»"', "error"),
        ('echo "Vi«ệ»t"\necho "café"', "warning"),
        ('echo "«…»"\necho "…"', "info"),
        ("echo 'a «—» b'", "info"),
        ('echo "«└» a"', "info"),
        ('echo @"\na «—» "b"\n"@', "info"),
        ('# a — "b\n<# ✓ \n → #>\nls # đ', None),
        ("# 设置环境值\r\nls", None),
        ("# 设置环境\nls", None),
        ("# 设置环境值\n\nls", None),
        ("# 设置环境值\n# next\nls", None),
        ("# 设置环境值\n# «设置环境值»\nls", "error"),
        ('\ufeffecho "—"', None),
        ('#Requires -Version 7\necho "—"', None),
        ('#!/usr/bin/env pwsh\necho "—"', None),
        ('<#\n.NOTES\n  PowerShell 7+\n#>\necho "—"', None),
    ],
)
def test_what_powershell_5_makes_of_a_character(repo, script, severity):
    found = repo.expect("text/non-ascii", {"a.ps1": script + "\n"}).found
    assert [finding["severity"] for finding in found] == ([severity] if severity else [])


def test_a_script_that_only_pwsh_starts_is_read_as_utf8(repo):
    callers = {"run.sh": "pwsh -File tools/a.ps1\npwsh b.ps1\n", "run.cmd": "powershell -File b.ps1\n"}
    repo.expect("text/non-ascii", {**callers, "tools/a.ps1": 'echo "—"\n', "b.ps1": 'echo "«—»"\n'})


NESTED = "```md\nSee [x](#nowhere).\n```sh\nmake\n```\n## Sample\n"


@pytest.mark.parametrize(
    ("rule", "text", "severity"),
    [
        ("text/unclosed-fence", NESTED + "«```»", "info"),
        ("text/unclosed-fence", NESTED + "«```»\n\nNever push.", "error"),
        ("text/unclosed-fence", NESTED + "«```»\n\n## Next\n\n```sh\nls\n```", "warning"),
        ("text/unclosed-fence", "«```sh»\nmake\n\n# again\nmake", "warning"),
        ("text/unclosed-fence", "«```sh»\nmake\n\nThen push.", "error"),
        ("text/unclosed-fence", "Text.\n\n«```»", "warning"),
        ("text/invisible", "ma«\u200b»ke", "error"),
        ("text/invisible", "a «\u202e» b", "error"),
        ("text/invisible", "a\n«\ufeff»# B", "error"),
        ("text/invisible", "```\nls «\u200b»\n```", "error"),
        ("text/invisible", "Run `make«\u200b»` first.", "error"),
        ("text/invisible", "Read @docs/a.md«\u200b» first.", "error"),
        ("text/invisible", "It serves the people«\u200b\u200b».", "warning"),
        ("text/invisible", "甲\n«\u200b»\n乙", "warning"),
        ("text/invisible", "Write ``«\u200b»`json.", "info"),
    ],
)
def test_the_level_follows_the_harm(repo, rule, text, severity):
    assert [found["severity"] for found in repo.expect(rule, {"CLAUDE.md": text + "\n"}).found] == [severity]


@pytest.mark.parametrize("rest", ["", "\n```sh\nls\n```\n"])
def test_a_fence_right_under_a_tag_is_read_as_meant(repo, rest):
    text = "<good>\n```markdown\na\n\nb\n```\n</good>\n\n## Next\n\nNever push.\n" + rest
    repo.expect("text/unclosed-fence", {"CLAUDE.md": text})
    assert repo.write({"CLAUDE.md": text + "\n```sh\nls\n\n```sh\nls\n"}).check().rules == ["text/unclosed-fence"]


def test_pasted_text_gets_one_warning_that_mends_it_all(repo):
    assert "2 more places" in repo.expect("text/invisible", {"CLAUDE.md": "甲«\u200b»乙\u200b丙\u200b丁\n"}).words
    repo.check("--fix")
    assert repo.read("CLAUDE.md") == "甲乙丙丁\n"


def test_a_fence_cut_short_in_a_record_is_a_warning(repo):
    (found,) = repo.write({"CHANGELOG.md": "```sh\nmake\n\nThen push.\n"}).check("--all").found
    assert found["severity"] == "warning"


def test_what_a_nested_fence_swallows_and_spills():
    file = File.of("a.md", NESTED + "```\n\n## Next\n\n```sh\n## not\n```\n")
    assert [title.of(file.text) for title in swallowed_titles(file)] == ["Next"]
    assert [file.text.index(word) in spilled_code(file) for word in ("Sample", "Next")] == [True, False]


@pytest.mark.parametrize(
    ("line", "fixed"),
    [
        ('A = "đã 🚀"', True),
        ('A = """\nđ"""', True),
        ("A = u'\\\\đ'", True),
        ('A = r"đ"', False),
        ('A = f"{1}đ"', False),
        ("đ = 1", False),
        ("A = 1  # đ", False),
    ],
)
def test_the_escape_keeps_a_scripts_meaning(repo, line, fixed):
    assert (repo.write({**ASCII, "a.py": line + "\n"}).check("--fix").found == []) == fixed
    assert ast.dump(ast.parse(repo.read("a.py"))) == ast.dump(ast.parse(line))


def test_a_specimen_of_an_invisible_character_is_an_info(repo):
    [found] = repo.expect(
        "text/invisible", {"CLAUDE.md": 'Beware of "ig«\u200b»nore", with a zero-width space.\n'}
    ).found
    assert found["severity"] == "info"
