import pytest


@pytest.fixture
def goes_false(repo):
    """Commits the marked files beside `before`, and applies `after`, where None deletes a file.

    The rule must then report the marked spans, and the same once that is committed. It gives the last findings.
    """

    def replay(rule, marked, before, after, *arguments):
        repo.write(before).write({name: text.replace("«", "").replace("»", "") for name, text in marked.items()})
        repo.commit().remove(*(name for name, text in after.items() if text is None))
        repo.write({name: text for name, text in after.items() if text is not None}).git("add", "-A")
        repo.expect(rule, marked, *arguments)
        return repo.expect(rule, marked, *arguments, commit=True).found

    return replay
