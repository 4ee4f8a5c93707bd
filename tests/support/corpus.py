"""The small whole projects under corpus/. corpus/README.md says how one is laid out."""

import datetime
from pathlib import Path

from tests.secrets.made_up import made_up
from tests.support.repo import Repo

CORPUS = Path(__file__).resolve().parents[2] / "corpus"
NAMES = sorted(path.parent.name for path in CORPUS.glob("*/expected.txt"))


def files_of(name, part="now"):
    folder = CORPUS / name / part
    texts = {
        path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in folder.rglob("*") if path.is_file()
    }
    key, today = made_up("ghp_", 36), str(datetime.date.today())
    return {path: text.replace("@TOKEN@", key).replace("@TODAY@", today) for path, text in texts.items()}


def build(name, folder, save=str.encode):
    """Files under `before/` are committed first, beside those of `now/`, and then replaced or deleted."""
    now, before = files_of(name), files_of(name, "before")
    repo = Repo(folder)
    if before:
        repo.write(
            {
                path: save(text)
                for path, text in (now | before).items()
                if path in before or not _moved(path, before, now)
            }
        )
        repo.commit().remove(*(before.keys() - now.keys()))
    repo.write({path: save(text) for path, text in now.items()})
    return repo.commit() if before else repo


def _moved(path, before, now):
    return any(text == now[path] and old not in now for old, text in before.items())


def expected(name):
    return (CORPUS / name / "expected.txt").read_text("utf-8").splitlines()


def listing(diagnostics):
    return [f"{d['path']}:{d['line']}:{d['column']} {d['severity']} {d['rule']}" for d in diagnostics]
