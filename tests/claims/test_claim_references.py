from mindlint.db.snapshot import Snapshot
from mindlint.references.listing import references_in


def test_each_kind_leads_to_its_definition(repo):
    files = {
        "CLAUDE.md": "`add_item()`, `useState`, `npm run seed`, `/notes`, `no-skill` and Zod 3.\n",
        "a.py": "from cart import add_item\n",
        "cart.py": "import os\ndef add_item(): ...\n",
        "a_test.py": "def add_item(): ...\n",
        "package.json": '{"scripts": {"seed": "a"}, "dependencies": {"zod": "^4.1.0"}}',
        ".claude/commands/notes.md": "Write.\n",
    }
    db = Snapshot.open(str(repo.write(files).root))
    resolved = [
        (reference.kind, reference.written, reference.resolve(db))
        for reference in references_in(db, db.file("CLAUDE.md"))
    ]
    assert [(kind, name, to.found, to.place and to.place.of(files[to.path])) for kind, name, to in resolved] == [
        ("symbol", "add_item", "cart.py", "add_item"),
        ("symbol", "useState", None, None),
        ("command", "seed", "package.json", '"seed"'),
        ("skill", "notes", ".claude/commands/notes.md", None),
        ("version", "3", "package.json", "4.1.0"),
    ]
