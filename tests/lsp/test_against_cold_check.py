"""Whatever happens in the editor and on disk, the server's diagnostics equal those of a cold `mindlint check`."""

import random

import pytest

from tests.support.client import FULL, WATCHING
from tests.support.random_project import NAMES, random_text

STEPS = ["type", "type", "type", "save", "close", "write", "delete", "rename", "commit", "reset", "configure", "ignore"]
PLACES = [*NAMES, "lib/main.ts", "pkg/AGENTS.md"]


class Editing:
    """Each step gives the paths that it changed on disk."""

    def __init__(self, repo, client, rng):
        self.repo, self.client, self.rng, self.buffers = repo, client, rng, {}

    def on_disk(self):
        return [name for name in PLACES if (self.repo.root / name).exists()]

    def type(self):
        name, text = self.rng.choice(self.on_disk()), random_text(self.rng)
        (self.client.type if name in self.buffers else self.client.open)(name, text)
        self.buffers[name] = text
        return []

    def save(self):
        self.repo.write(self.buffers)
        return list(self.buffers)

    def close(self):
        if self.buffers:
            self.client.close(name := self.rng.choice(sorted(self.buffers)))
            del self.buffers[name]
        return []

    def write(self):
        self.repo.write({(name := self.rng.choice(PLACES)): random_text(self.rng)})
        return [name]

    def delete(self):
        doomed = self.rng.sample(self.on_disk()[1:], 1) if self.on_disk()[1:] else []
        self.repo.remove(*doomed)
        return doomed

    def rename(self):
        old, new = self.rng.choice(self.on_disk()), self.rng.choice(PLACES)
        (self.repo.root / new).parent.mkdir(exist_ok=True)
        (self.repo.root / old).replace(self.repo.root / new)
        return [old, new]

    def commit(self):
        self.repo.commit()
        return [".git/index"]

    def reset(self):
        self.repo.git("reset", "-q", "--soft", self.rng.choice(self.repo.git("rev-list", "HEAD").split()))
        return [".git/logs/HEAD"]

    def configure(self):
        self.repo.write({"mindlint.toml": self.rng.choice(["", "all = true\n", "rules.text = 'off'\n"])})
        return ["mindlint.toml"]

    def ignore(self):
        self.repo.write({".gitignore": self.rng.choice(["", "pkg/\n", "docs/\n"])})
        return [".gitignore"]


def summary(diagnostics):
    return [(d["code"], *d["range"]["start"].values(), d["message"].partition("\n")[0]) for d in diagnostics]


@pytest.mark.parametrize(
    ("seed", "capabilities"), [(0, WATCHING), (1, WATCHING), (2, FULL)], ids=["0", "1", "own watcher"]
)
def test_after_each_random_step(repo, start, tmp_path, seed, capabilities):
    rng = random.Random(seed)
    repo.write({"mindlint.toml": "all = true\n", **{name: random_text(rng) for name in NAMES}}).commit()
    client = start({**capabilities, "general": {"positionEncodings": ["utf-32"]}})
    editing = Editing(repo, client, rng)
    for _ in range(25):
        changed = getattr(editing, rng.choice(STEPS))()
        if changed and capabilities is WATCHING:
            client.changed(*changed)
        on_disk = editing.on_disk()
        unsaved = {name: text for name, text in editing.buffers.items() if name in on_disk}
        cold = repo.copy_to(tmp_path / "cold").write(unsaved).check("--no-cache").found
        for name in PLACES:
            wanted = [(d["rule"], d["line"] - 1, d["column"] - 1, d["message"]) for d in cold if d["path"] == name]
            # A buffer that has lost its file may still be checked, which `check` cannot do.
            if (wanted or client.uri(name) in client.published) and (name in on_disk or name not in editing.buffers):
                assert summary(client.wait(name, lambda found, wanted=wanted: summary(found) == wanted)) == wanted
