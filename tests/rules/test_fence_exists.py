CONFIG = {"mindlint.toml": "[[fence]]\nname = 'named'\nfiles = ['ops/']\nexists = '(?a)[\\w./-]+\\.(?:md|sh)'\n"}


def test_a_named_file_that_is_not_there(repo):
    script = 'cat «intake.md» "$«HERE/gone.md»" "${DIR}«/checks/b.sh»"\n'
    repo.expect("fence/named", {**CONFIG, "ops/a.sh": script, "ops/a.md": "见«ops/b.md»。\n", "ops/checks/a.sh": ""})


def test_look_alikes(repo):
    script = (
        'echo >> log.md; cat ../ops/a.md "$HERE/checks/a.sh" $DAY.md ${DAY}-notes.md *-old.md\n'
        "curl https://example.com/install.sh > /tmp/x.sh; . ~/env.sh; cat local.md\n"
    )
    files = {"ops/a.sh": script, "ops/a.md": "See log.md, a.sh and [this](gone.md).\n", "ops/checks/a.sh": ""}
    repo.expect("fence/named", {**CONFIG, **files, ".gitignore": "local.md\n"})
