JOBS = {f"jobs/{name}.py": "pass\n" for name in ("__init__", "mail", "sync", "bill", "scan")}
NAMES = "`mail.py`, `sync.py`, `bill.py`, `scan.py`"


def test_a_count(goes_false):
    text = "`jobs/` («4» jobs)\n\nRun 4 jobs.\n\n`jobs/` has about 4 jobs.\n\n`jobs/` has 7 queues.\n"
    found = goes_false("ref/unverified", {"CLAUDE.md": text}, JOBS, {"jobs/ship.py": "pass\n"}, "--doubts")
    assert found[0]["help"] == "it had when this was written, and has 5 now"


def test_a_list(goes_false):
    marked = {
        "CLAUDE.md": f"`«jobs/»`: {NAMES}\n",
        "AGENTS.md": f"Key files of `jobs/`: {NAMES}\n",
        "GEMINI.md": "`jobs/`: `mail.py`, `sync.py`, `bill.py`\n",
    }
    after = {"jobs/ship.py": "pass\n", "jobs/test_mail.py": "pass\n", "jobs/notes.txt": "a\n"}
    [found] = goes_false("ref/unverified", marked, JOBS, after, "--doubts")
    assert found["message"] == "the list of what is in jobs/ lacks ship.py"


def test_a_value(goes_false):
    text = '`MAX_TRIES` is «3», and `log_level` is "«info»".\n\n3. Check `MAX_TRIES`\n\n`MAX_TRIES` is 3, or 5 in CI.\n'
    before = {"a.py": "MAX_TRIES: int = 3\n", "a.yml": "log_level: 'info'\n"}
    after = {"a.py": "MAX_TRIES: int = 5\n", "a.yml": "log_level: 'warn'\n"}
    goes_false("ref/unverified", {"CLAUDE.md": text}, before, after, "--doubts")


def test_since_shows_the_doubt_that_the_change_brought_about(repo):
    repo.write({"CLAUDE.md": "`jobs/` (4 jobs)\n", **JOBS}).commit().write({"jobs/ship.py": "pass\n"}).commit()
    assert (repo.check().rules, repo.check("--since", "HEAD~").rules) == ([], ["ref/unverified"])


def test_a_count_of_what_a_folder_is_named_after(goes_false):
    agents = {f"team/agents/a{number}.md": f"Do step {number}.\n" for number in range(12)}
    text = "It has «12» review agents.\n\nIt has about 12 agents.\n\nIt has 12 rooms, and 11 agents.\n"
    goes_false("ref/unverified", {"CLAUDE.md": text}, agents, {"team/agents/b.md": "More.\n"}, "--doubts")
