PACK = "[[pack]]\nfiles = ['a.md']\nid = 'F\\d+[a-z]?'\ndepends = ['Needs']\ndone = ['✅']\n"
CONFIG = {"mindlint.toml": PACK + "external = ['F20']\n"}


def test_an_id_that_no_unit_has(repo):
    text = "## F1\n\nAs in «F71», and «F3c».\n\n## F3a\n\n```\nF1 --> «F8»\n```\n"
    repo.expect("pack/unknown-id", {**CONFIG, "a.md": text})


def test_look_alikes(repo):
    text = (
        "## F1\n\nSee F20, F3, F1b, `F5`, F6-notes.md <!-- F7 -->\n\n```js\nF8\n```\n\n"
        "## F3a\n\nNeeds: F9\n\nAfter F9.\n\n## F4 ✅\n\nIt was F44.\n"
    )
    repo.expect("pack/unknown-id", {**CONFIG, "a.md": text})


def test_it_is_off_without_the_key(repo):
    repo.expect("pack/unknown-id", {"mindlint.toml": PACK, "a.md": "## F1\n\nAs in F71.\n"})


def test_a_unit_may_depend_on_an_external_id(repo):
    repo.expect("pack/dependency", {**CONFIG, "a.md": "## F1\n\nNeeds: F20, «F21»\n"})
