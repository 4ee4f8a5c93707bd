"""Follows the kit's commands to the letter: the paths, the draft and the shell lines all come from its own text."""

import re
import shlex
import textwrap

import pytest

from mindlint.config.vocabulary import Vocabulary


class Agent:
    def __init__(self, repo, language, scratch):
        self.repo, self.draft, self.number, self.runs = repo, scratch / "draft.md", 0, 0
        self.waiting, self.settled, self.empty = (
            Vocabulary({}).written(kind, language)[0] for kind in ("waiting_labels", "settled_labels", "empty")
        )

    def read(self, command):
        self.text = self.repo.read(f".claude/commands/{command}.md").replace("<N>", str(self.number))

    def fences(self, kind):
        return [textwrap.dedent(body) for body in re.findall(rf"```{kind}\n(.*?) *```", self.text, re.DOTALL)]

    def path(self, part):
        return re.search(rf"`(\.claude/sessions/[^`]*{part}[^`]*)`", self.text)[1]

    def shell(self, index):
        program, *arguments = shlex.split(self.fences("sh")[index])
        outcome = self.repo.run(*(self.draft if word == "<draft>" else word for word in arguments))
        assert (program, outcome.code) == ("mindlint", 0), outcome
        return outcome.out

    def note_the_owners_words(self):
        self.repo.write({self.path("_context"): self.repo.read(self.path("_context")) + "\n> owner: go on\n"})

    def start(self):
        self.number += 1
        self.read("session-start")
        self.shell(0)
        self.note_the_owners_words()
        rules, heading, first = self.repo.read(self.path("_mind")).partition("\n## MIND-0")
        self.repo.write({self.path("_mind"): rules + heading + first.replace(self.empty, "The tests are green.", 1)})
        self.shell(1)
        self.repo.write({self.path("sub-ctx-audit-open"): "CTX-AUDIT: PASS\n"})

    def pause(self, summary, item, label):
        """Whether it had to compact."""
        self.runs += 1
        self.read("pause")
        self.note_the_owners_words()
        self.shell(0)
        result = f"runs/r{self.runs}/review.md"
        filling = iter([summary, "Go on.", self.empty, item, label, "which?", "reviewer", "PASS", result])
        self.draft.write_text(re.sub(r"<(?!k>)[^>]*>", lambda _: next(filling), self.fences("markdown")[0]), "utf-8")
        self.repo.write({result: "PASS\n"})
        is_over = " 7  flag" in self.shell(1)
        self.repo.commit()
        if is_over:
            self.shell(2)
            self.repo.commit()
        return is_over

    def resume(self):
        self.read("tiep")
        return self.shell(0)

    def end(self):
        self.read("session-end")
        self.shell(0)
        self.repo.write({self.path("sub-ctx-audit-close"): "CTX-AUDIT: PASS\n"})
        self.shell(1)
        self.repo.commit()


@pytest.mark.parametrize("language", ["en", "vi"])
def test_a_question_outlives_three_sessions_a_compaction_and_a_squash(repo, tmp_path, language):
    def findings():
        audit = repo.run("mind-check", "--session", agent.number, "--audit", "--format", "json")
        return audit.found + repo.check("--all").found

    def open_items():
        listed = repo.run("mind-items", "--session", agent.number, "--format", "json").json["items"]
        return [(item["name"], item["raised"]["session"], item["age"]) for item in listed]

    assert repo.commit().run("init", "--session", "--lang", language).code == 0
    assert repo.commit().check("--all").found == []
    repo.git("checkout", "-qb", "work")
    agent, long = Agent(repo, language, tmp_path), "A long account of the work.\n" * 700
    agent.start()
    assert not agent.pause(long, "Cache size", agent.waiting)
    assert agent.pause(long, "Retries", agent.waiting)
    assert (agent.resume().count("Cache size"), agent.resume().count("> owner: go on"), findings()) == (2, 3, [])
    agent.end()
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--squash", "work")
    repo.commit().git("branch", "-qD", "work")
    assert findings() == []

    agent.start()
    agent.pause("Decided.", "Retries", agent.settled)
    agent.end()
    agent.start()
    assert (open_items(), findings()) == ([("Cache size", 1, 4)], [])


def test_the_kit_overwrites_nothing_and_follows_the_config(repo):
    repo.write(
        {".claude/commands/tiep.md": "Mine.\n", "mindlint.toml": "[session]\nfolder = 'log/<N>'\nlabels = ['open']\n"}
    )
    repo.run("init", "--session", "--lang", "vi")
    assert repo.read(".claude/commands/tiep.md") == "Mine.\n"
    assert re.search(r"`log/<N>/_context-s-<N>.md`.*`open`", repo.read(".claude/commands/pause.md"), re.DOTALL)
    repo.write({".claude/commands/pause.md": repo.read(".claude/commands/pause.md").replace("\n", "\r\n")})
    assert re.findall(r"Kept (\S+), which differs", repo.run("init", "--session").out) == [".claude/commands/tiep.md"]


def test_a_kit_in_the_other_language_is_named_as_such(repo):
    repo.run("init", "--session", "--lang", "en")
    assert "pause.md, which is up to date for --lang en" in repo.run("init", "--session", "--lang", "vi").out
