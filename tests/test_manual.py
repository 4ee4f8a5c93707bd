"""The commands that the manual shows with their output. `<!-- example: NAME -->` says in which project of the corpus."""

import re
import shlex

import pytest

from tests.support.corpus import build
from tests.support.generated import ROOT
from tests.support.running import run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE = re.compile(r"(?ms)(?:^<!-- example: (\S+) -->\n)?^```\w+\n\$ mindlint ?([^\n]*)\n(.*?)^```")
EXAMPLES = [(page.name, *found) for page in PAGES for found in EXAMPLE.findall(page.read_text("utf-8"))]


def without_commit_ids(text):
    return re.sub(r"\b[0-9a-f]{7}\b", "COMMIT", text)


@pytest.mark.parametrize(("page", "project", "command", "output"), EXAMPLES, ids=[f"{e[0]} {e[2]}" for e in EXAMPLES])
def test_the_output_is_what_the_command_prints(tmp_path, page, project, command, output):
    assert project, f"{page} shows this command with no <!-- example: NAME -->"
    root = build(project, tmp_path / project).root
    if command.startswith("init"):
        (root / "mindlint.toml").unlink(missing_ok=True)
    printed = run(root, *shlex.split(command)).out
    assert without_commit_ids(printed) == without_commit_ids(output)
