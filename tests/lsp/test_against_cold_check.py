"""Whatever happens in the editor and on disk, the server's diagnostics equal those of a cold `mindlint check`.

`MINDLINT_TEST_SEED` gives it other steps.
"""

import os
import random

import pytest

from tests.support.client import FULL, WATCHING, applied
from tests.support.random_project import NAMES, random_text

FIRST_SEED = int(os.environ.get("MINDLINT_TEST_SEED", "0"))
STEPS = ["type", "type", "type", "save", "close", "write", "write", "delete", "rename", "rename_and_mend"]
STEPS += ["move_folder", "commit", "commit", "reset", "check_out", "configure", "ignore"]
SKILL = ".claude/skills/ship/SKILL.md"
PLACES = [*NAMES, "lib/main.ts", "pkg/AGENTS.md", "Makefile", SKILL]
CLAIMS = ["Call `pickModel()`.\n", "Run `make deploy`.\n", "Use the `ship` skill.\n"]
LONG_TAIL = "\n" + "Some words that say nothing.\n" * 300  # in such a file, some rules wait for the typing to pause
# What makes a claim true, for the file that it is in.
DEFINITIONS = {
    "src/main.ts": "export function pickModel() {}\n",
    "lib/main.ts": "export function pickModel() {}\n",
    "Makefile": "deploy:\n\ttrue\n",
    SKILL: "---\nname: ship\ndescription: Ships.\n---\n",
}


class Editing:
    """Each step gives the paths that it changed on disk."""

    def __init__(self, repo, client, rng):
        self.repo, self.client, self.rng, self.buffers = repo, client, rng, {}

    def on_disk(self):
        return [name for name in PLACES if (self.repo.root / name).exists()]

    def text_for(self, name):
        text = self.rng.choice([DEFINITIONS.get(name, "".join(CLAIMS)), ""]) + random_text(self.rng)
        return text + self.rng.choice(["", LONG_TAIL])

    def type(self):
        name = self.rng.choice(self.on_disk())
        self.put(name, self.text_for(name))
        return []

    def put(self, name, text):
        (self.client.type if name in self.buffers else self.client.open)(name, text)
        self.buffers[name] = text

    def save(self):
        self.repo.write(self.buffers)
        return list(self.buffers)

    def close(self):
        if self.buffers:
            self.client.close(name := self.rng.choice(sorted(self.buffers)))
            del self.buffers[name]
        return []

    def write(self):
        self.repo.write({(name := self.rng.choice(PLACES)): self.text_for(name)})
        return [name]

    def delete(self):
        doomed = self.rng.sample(self.on_disk()[1:], 1) if self.on_disk()[1:] else []
        self.repo.remove(*doomed)
        return doomed

    def rename(self):
        return self.move(self.rng.choice(self.on_disk()), self.rng.choice(PLACES))

    def rename_and_mend(self):
        old, new = self.rng.choice(self.on_disk()), self.rng.choice(PLACES)
        files = [{"oldUri": self.client.uri(old), "newUri": self.client.uri(new)}]
        changes = (self.client.ask("workspace/willRenameFiles", files=files) or {}).get("changes", {})
        for name in self.on_disk():
            if edits := changes.get(self.client.uri(name)):
                self.put(name, applied(self.buffers.get(name) or self.repo.read(name), edits))
        return self.move(old, new)

    def move_folder(self):
        """An editor tells only of the folder, and not of the files in it."""
        free = [name for name in ("src", "lib", "docs", "manual") if not (self.repo.root / name).exists()]
        taken = [name for name in ("src", "lib", "docs") if name not in free]
        return self.move(self.rng.choice(taken), self.rng.choice(free)) if free and taken else []

    def move(self, old, new):
        (self.repo.root / new).parent.mkdir(parents=True, exist_ok=True)
        (self.repo.root / old).replace(self.repo.root / new)
        return [old, new]

    def commit(self):
        self.repo.commit()
        return [".git/index"]

    def reset(self):
        self.repo.git("reset", "-q", "--soft", self.any_commit())
        return [".git/logs/HEAD"]

    def check_out(self):
        self.repo.git("checkout", "-q", "--force", self.any_commit())
        return [".git/HEAD", ".git/index"]

    def any_commit(self):
        return self.rng.choice(self.repo.git("rev-list", "--topo-order", "HEAD").split())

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
    rng = random.Random(FIRST_SEED + seed)
    files = {name: "".join(CLAIMS) + random_text(rng) for name in NAMES} | DEFINITIONS
    repo.write({"mindlint.toml": "all = true\n", **files}).commit()
    client = start({**capabilities, "general": {"positionEncodings": ["utf-32"]}})
    editing = Editing(repo, client, rng)
    for _ in range(25):
        changed = getattr(editing, rng.choice(STEPS))()
        if changed and capabilities is WATCHING:
            client.changed(*changed)
        on_disk = editing.on_disk()
        unsaved = {name: text for name, text in editing.buffers.items() if name in on_disk}
        cold = repo.copy_to(tmp_path / "cold").write(unsaved).check("--no-cache").found
        client.settle()
        for name in {*PLACES, *(d["path"] for d in cold)}:
            wanted = [(d["rule"], d["line"] - 1, d["column"] - 1, d["message"]) for d in cold if d["path"] == name]
            if name in editing.buffers and name not in on_disk:
                continue  # a buffer that has lost its file may still be checked, which `check` cannot do
            if capabilities is FULL and (wanted or client.uri(name) in client.published):
                client.wait(name, lambda found, wanted=wanted: summary(found) == wanted)  # for the system's event
            assert summary(client.published.get(client.uri(name), {}).get("diagnostics", [])) == wanted, name
