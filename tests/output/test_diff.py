import os
import subprocess
import sys

import pytest

from mindlint.commands.main import main
from tests.secrets.made_up import made_up
from tests.support.repo import MINDLINT
from tests.support.sessions import CONTEXT, block, session

TEXT = "# Ghi chú\n\n[a](DOC.md)\n\nEnd.\n"
VALUE = made_up("Xq7", 17)
FAR = "".join(f"{number} {'x' * 99}\n" for number in range(700))
ODD_NAMES = ["a b.md", "ghi chú.md"] + (['a"\\b.md', "a\x1b\tb.md"] if os.name != "nt" else [])


def assert_applies_as_the_fix_would(repo, tmp_path, name, folder=""):
    fixed = repo.copy_to(tmp_path / "fixed")
    arguments = ["check", "--select", "ref/link,text", name]
    fixed.root /= folder
    fixed.run(*arguments, "--fix")
    patch = subprocess.run([*MINDLINT, *arguments, "--diff"], cwd=repo.root / folder, capture_output=True).stdout
    assert (repo.root / folder / name).read_bytes() != (fixed.root / name).read_bytes()
    assert not set(patch.decode().replace("\r\n", "\n")) & set("\0\x1b\r\u200b")
    (tmp_path / "patch").write_bytes(patch)
    repo.git("apply", tmp_path / "patch")
    assert (repo.root / folder / name).read_bytes() == (fixed.root / name).read_bytes()
    return patch.decode()


@pytest.mark.parametrize(
    ("data", "is_text"),
    [
        (TEXT.replace("\n", "\r\n").encode(), True),
        (TEXT.replace("\n", "\r\n", 2).encode("utf-8-sig"), True),
        (b"\xef\xbb\xbf[a](DOC.md)", True),
        (TEXT.rstrip().encode(), True),
        (f"{TEXT}{FAR}API_KEY={VALUE}\n".encode(), True),
        (TEXT.replace("\n", "\r").encode(), False),
        (TEXT.encode("utf-16"), False),
        (f"{FAR}{TEXT}\x1b[2J\n::error::x\nma\u200bke {'y' * 300}\n".encode(), False),
    ],
    ids=["CRLF", "BOM and mixed", "BOM line", "no last line end", "far secret", "CR", "UTF-16", "controls"],
)
def test_git_applies_it(repo, tmp_path, data, is_text):
    repo.write({"CLAUDE.md": data, "doc.md": ""}).commit()
    patch = assert_applies_as_the_fix_would(repo, tmp_path, "CLAUDE.md")
    assert ("[a](doc.md)" in patch, "GIT binary patch" not in patch) == (True, is_text)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_odd_names_below_the_top_of_the_repository(repo, tmp_path, name):
    repo.write({f"app/{name}": TEXT, "app/doc.md": "", "app/mindlint.toml": ""}).commit()
    assert_applies_as_the_fix_would(repo, tmp_path, name, "app")


def test_a_masked_secret_is_owned_up_to(repo):
    repo.write({**session(block(0, a=f"Used {VALUE}.")), CONTEXT: f"DB_PASSWORD={VALUE}\n"})
    outcome = repo.run("check", "--diff", "--select", "secret")
    assert (VALUE in outcome.out, outcome.out.count("[redacted") + outcome.out.count("[đã che")) == (False, 2)
    assert outcome.err.count("git cannot apply it") == 2


def test_a_terminal_gets_it_readable(repo, monkeypatch, capsys):
    monkeypatch.chdir(repo.write({"CLAUDE.md": "\ufeffma\u200bke\r\n\x1b[2J\r\n"}).root)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    main(["check", "--diff"])
    assert capsys.readouterr().out.endswith("@@\n-ma\\u200bke\n+make\n \\x1b[2J\n")
