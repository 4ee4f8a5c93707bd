"""What the engine makes of a file that nothing loads."""

from tests.secrets.made_up import made_up

FAULTS = f"---\nname: a\ndescription: A.\n---\n[a](gone.md) x\u200by {made_up('ghp_', 36)}\n"
PARKED, SAMPLE = ".claude/skills/_disabled/a/SKILL.md", "examples/a/SKILL.md"


def levels(repo, *arguments):
    return {found["rule"]: found["severity"] for found in repo.check(*arguments).found}


def test_a_parked_file_is_silent_but_for_secrets_unless_it_is_named(repo):
    repo.write({PARKED: FAULTS + "\n<!-- mindlint: disable-file ref/anchor -->\n"})
    assert levels(repo) == {"secret/token": "error"}
    assert (levels(repo, PARKED)["ref/link"], levels(repo, PARKED)["secret/token"]) == ("warning", "error")


def test_a_sample_cannot_fail_a_build_unless_an_override_says_so(repo):
    repo.write({SAMPLE: FAULTS, "mindlint.toml": '[rules]\nref = "error"\n'})
    assert (levels(repo)["ref/link"], levels(repo)["secret/token"]) == ("warning", "error")
    repo.write({"mindlint.toml": '[[override]]\nfiles = ["examples/"]\nrules = { ref = "error" }\n'})
    assert levels(repo)["ref/link"] == "error"


def test_a_spare_copy_that_nothing_loads_is_silent_while_its_original_is_there(repo):
    repo.write({".github/prompts/a.prompt (2).md": "---\ndescription: A.\n---\nGo.\n"})
    assert levels(repo) == {"agent/frontmatter": "error"}
    assert levels(repo.write({".github/prompts/a.prompt.md": "Go.\n"})) == {}
    repo.write({".claude/rules/a.md": "Go.\n", ".claude/rules/a copy.md": "[a](gone.md)\n"})
    assert levels(repo) == {"ref/link": "error"}
