import json

import pytest

from mindlint.references.claims.script_files import scripts_in


def package(**scripts):
    return json.dumps({"scripts": scripts}, indent=2)


def test_a_renamed_script_in_each_spelling(repo, goes_false):
    text = (
        "Run `npm run «seed»`, `pnpm «seed»` or `yarn workspace web «seed»`.\n\n"
        "```sh\n$ CI=1 pnpm --filter web run «seed» -- -x && npm run build\n# npm run seed\necho npm run seed\n```\n"
    )
    before, after = package(seed="tsx seed.ts", build="tsc"), package(fill="tsx seed.ts", build="tsc", lint="biome")
    found = goes_false("ref/command", {"CLAUDE.md": text}, {"web/package.json": before}, {"web/package.json": after})
    assert [(place["path"], place["line"]) for place in found[0]["related"]] == [("web/package.json", 3)]
    repo.check("--fix", "--unsafe-fixes")
    assert repo.read("CLAUDE.md").count("fill") == 4


@pytest.mark.parametrize(
    ("path", "manifest", "command"),
    [
        ("Makefile", "all seed: a\n\ttrue\n", "make -j 4 A=1 all «seed»"),
        ("mk/db.mk", "seed::\n\ttrue\n", "make -C mk «seed»"),
        ("justfile", "@seed size='1':\n  true\n", "just «seed» 3"),
        ("Taskfile.yml", "tasks:\n  seed:\n    cmds: [a]\n", "task «db:seed»"),
        ("composer.json", package(seed="php a.php"), "composer «seed»"),
    ],
)
def test_each_runner(goes_false, path, manifest, command):
    goes_false("ref/command", {"CLAUDE.md": f"`{command}`\n"}, {path: manifest}, {path: manifest.replace("seed", "b")})


def test_look_alikes(goes_false):
    text = (
        "`npm run moved`, `yarn tsc`, `pnpm publish`, `npm run never` and `make test-unit`.\n\n"
        "`npm run seed` was removed.\n\n```js\nnpm run seed\n```\n"
    )
    shipped = "---\nname: a\ndescription: b\n---\nRun `npm run seed`.\n"
    before = {"package.json": package(moved="a", tsc="tsc -b", publish="c", seed="d"), "Makefile": "test-unit:\n"}
    after = {"package.json": package(), "web/package.json": package(moved="a"), "Makefile": "test-%:\n"}
    goes_false("ref/command", {"CLAUDE.md": text, "skills/a/SKILL.md": shipped}, before, after)


def test_a_manifest_that_is_being_edited_proves_nothing(goes_false):
    goes_false("ref/command", {"CLAUDE.md": "`npm run a`\n"}, {"package.json": package(a="b")}, {"package.json": "{"})


def test_doubts(repo):
    repo.write(
        {"package.json": package(**{"ci:lint": "vitest run"}), "apps/shop/package.json": package(seed="b")}
    ).commit()
    text = "`npm run «lint»`, `pnpm «seed»`, `yarn vitest`, `pnpm -F s run seed` and `make all`.\n"
    found = repo.expect("ref/unverified", {"CLAUDE.md": text}).found
    assert [each["help"] for each in found] == [
        "the nearest is ci:lint",
        "it is in apps/shop/package.json, whose folder the text does not name",
    ]
    repo.expect("ref/unverified", {"CLAUDE.md": "In the shop, run `npm run seed`.\n"})


def test_what_a_makefile_and_a_justfile_define():
    make = ".PHONY: ghost\nA := b:c\nTOOLS = vet \\\n  fmt\n$(TOOLS):\n\tx: y\n%:\nrun-%: a\n"
    assert {script.name for script in scripts_in("make", make)} - {"\\"} == {"run-*", "vet", "fmt"}
    just = "set shell := ['a:b']\nurl := 'a:b'\nalias t := test\nmod db\ntest *args:\n  a: b\n"
    assert [script.name for script in scripts_in("just", just)] == ["t", "db", "test"]


def test_a_script_whose_body_holds_its_old_name_has_a_successor(goes_false):
    before, after = ({"package.json": f'{{"scripts": {{"{name}": "biome lint"}}}}'} for name in ("lint", "lint:code"))
    [found] = goes_false("ref/command", {"CLAUDE.md": "Run `npm run «lint»`.\n"}, before, after)
    assert "it became lint:code" in found["help"]


def test_bun_runs_a_file_too(repo):
    repo.write({"package.json": package(build="tsc"), "build.ts": "", "CLAUDE.md": "Run `bun run build.ts`.\n"})
    assert repo.commit().check("--doubts").found == []


def test_the_successor_comes_from_the_package_that_the_command_names(repo):
    before = {"package.json": package(seed="turbo seed"), "apps/shop/package.json": package(seed="tsx a.ts")}
    repo.write({**before, "CLAUDE.md": "Run `pnpm --filter shop run seed`.\n"}).commit()
    repo.write({"package.json": package(), "apps/shop/package.json": package(fill="tsx a.ts")}).commit()
    assert "it became fill" in repo.check().found[0]["help"]
