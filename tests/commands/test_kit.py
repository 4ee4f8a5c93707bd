"""Follows the kit's commands to the letter: the paths, the draft and the shell lines all come from its own text."""

import re
import shlex
import textwrap

import pytest

from mindlint.config.vocabulary import Vocabulary


class Agent:
    def __init__(self, repo, language, scratch):
        self.repo, self.draft, self.number, self.pauses = repo, scratch / "draft.md", 0, 0
        self.waiting = Vocabulary({}).written("carry_labels", language)[-1]
        self.empty = Vocabulary({}).written("empty", language)[0]

    def read(self, command):
        self.text = self.repo.read(f".claude/commands/{command}.md").replace("<N>", str(self.number))

    def fences(self, kind):
        return [textwrap.dedent(body) for body in re.findall(rf"```{kind}\n(.*?) *```", self.text, re.DOTALL)]

    def path(self, part):
        return re.search(rf"`(\.claude/sessions/[^`]*{part}[^`]*)`", self.text)[1].replace("<k>", str(self.pauses))

    def shell(self, index):
        said = ""
        for line in self.fences("sh")[index].splitlines():
            program, *arguments = shlex.split(line)
            outcome = self.repo.run(*(self.draft if word == "<draft>" else word for word in arguments))
            assert (program, outcome.code) == ("mindlint", 0), outcome
            said += outcome.out
        return said

    def marker(self, part, *values):
        filling = iter(["2026-03-02T09:30", *values])
        self.repo.write({self.path(part): re.sub(r"<[^>]*>", lambda _: str(next(filling)), self.fences("text")[0])})

    def start(self, open_item):
        self.number, self.pauses = self.number + 1, 0
        self.read("session-start")
        self.shell(0)
        mind = self.path("_mind")
        rules, marker, first = self.repo.read(mind).partition("\n## MIND-0")
        parts = re.sub(r"- \*\*.*", self.empty, first, count=1).split(self.empty)
        first = f"{parts[0]}Found the tests green.{parts[1]}Speed.{parts[2]}{self.empty}{parts[3]}{open_item}{parts[4]}{self.empty}\n"
        self.repo.write({self.path("_context"): "# Context\n", mind: rules + marker + first})
        self.shell(1)
        self.repo.write({self.path("audit-open"): "CTX-AUDIT: PASS\n"})

    def pause(self, summary, item):
        self.pauses += 1
        self.read("pause")
        self.marker("_pause")
        result = f"runs/s{self.number}-{self.pauses}/review.md"
        filling = iter([summary, "Go on.", self.empty, item, self.waiting, "which?", "reviewer", "PASS", result])
        self.draft.write_text(re.sub(r"<(?!k>)[^>]*>", lambda _: next(filling), self.fences("markdown")[0]), "utf-8")
        self.repo.write({result: "PASS\n"})
        flagged = re.search(r" 7  flag", self.shell(0))
        self.repo.commit()
        if flagged:
            self.shell(1)
            self.repo.commit()
        return bool(flagged)

    def resume(self):
        self.read("tiep")
        self.shell(0)
        self.marker("_tiep")

    def end(self):
        self.read("session-end")
        self.repo.write({self.path("audit-close"): "CTX-AUDIT: PASS\n"})
        self.marker("_end", self.pauses, self.pauses + 1)
        self.shell(0)
        self.repo.commit()


@pytest.mark.parametrize("language", ["en", "vi"])
def test_two_whole_sessions(repo, tmp_path, language):
    def is_clean():
        audit = repo.run("mind-check", "--session", agent.number, "--audit", "--format", "json")
        return audit.found == repo.check("--all").found == []

    assert repo.commit().run("init", "--session", "--lang", language).code == 0
    assert repo.check("--all").found == []
    agent, long = Agent(repo, language, tmp_path), "A long account of the work.\n" * 700
    agent.start(agent.empty)
    assert is_clean()
    for summary, goes_over in ((long, False), ("Short.", False), (long, True)):
        assert agent.pause(summary, "Cache size") == goes_over
        assert is_clean()
        agent.resume()
        assert is_clean()
    agent.end()
    assert is_clean()

    agent.start(f"- **Cache size** [{agent.waiting}] still open")
    assert is_clean()
    agent.pause("Went on.", "Cache size")
    agent.end()
    assert is_clean()

    agent.start(agent.empty)
    assert repo.check().rules == ["session/carry"]


def test_the_kit_overwrites_nothing_and_follows_the_config(repo):
    repo.write(
        {".claude/commands/tiep.md": "Mine.\n", "mindlint.toml": "[session]\nfolder = 'log/<N>'\nlabels = ['open']\n"}
    )
    assert "Kept .claude/commands/tiep.md" in repo.run("init", "--session").out
    assert repo.read(".claude/commands/tiep.md") == "Mine.\n"
    assert re.search(r"`log/<N>/_pause-<k>.md`.*`open`", repo.read(".claude/commands/pause.md"), re.DOTALL)
