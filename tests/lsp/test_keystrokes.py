"""What a keystroke in a long file is answered with."""

import threading

from mindlint_lsp.keystrokes import RightOfWay

FILLER = "Some words that say nothing.\n" * 300


def places(diagnostics):
    return [(found["code"], found["range"]["start"]["line"]) for found in diagnostics]


def test_findings_from_history_follow_their_lines_until_the_pause(repo, start):
    text = f"`src/a.ts`\n\nHere\n\n`src/b.ts`\n\n{FILLER}"
    repo.write({"src/a.ts": "a", "src/b.ts": "b", "src/c.ts": "c", "src/d.ts": "d", "CLAUDE.md": text}).commit()
    repo.remove("src/a.ts", "src/b.ts", "src/c.ts").commit()
    client = start()
    client.open("CLAUDE.md")
    client.shows("CLAUDE.md", "ref/path", "ref/path")

    client.type("CLAUDE.md", text.replace("Here", "[a](gone.md)\r\n\r\nRead `src/c.ts`"))
    assert places(client.wait("CLAUDE.md")) == [("ref/path", 0), ("ref/link", 2), ("ref/path", 6)]
    assert [line for _, line in places(client.wait("CLAUDE.md", lambda found: len(found) == 4))] == [0, 2, 4, 6]

    client.type("CLAUDE.md", text.replace("src/b.ts", "src/d.ts"))
    assert places(client.wait("CLAUDE.md")) == [("ref/path", 0)]


def test_a_suppression_of_a_waiting_rule_does_not_turn_unused(repo, start):
    text = f"`src/a.ts` <!-- mindlint: disable-line ref/path -->\n\n{FILLER}"
    repo.write({"src/a.ts": "a", "src/b.ts": "b", "CLAUDE.md": text}).commit().remove("src/a.ts").commit()
    client = start()
    client.open("CLAUDE.md")
    client.shows("CLAUDE.md")
    client.type("CLAUDE.md", text + "More")
    assert client.wait("CLAUDE.md") == []


def test_a_thread_that_gives_way_goes_on_if_the_keystroke_never_ends():
    right_of_way = RightOfWay()
    with right_of_way.taken():
        thread = threading.Thread(target=right_of_way.give, daemon=True)
        thread.start()
        thread.join(30)
        assert not thread.is_alive()
