import pytest

CRATE = '[package]\nversion = "1.0.0"\nname = "{}"\n\n[[bin]]\nname = "shop"\n'
WORKSPACE = {
    "packages/cart/package.json": '{\n  "author": {\n      "name": "a"\n  },\n  "name": "@shop/cart"\n}\n',
    "crates/store/Cargo.toml": CRATE.format("shop_store"),
    "libs/shop-mail/pyproject.toml": '[project]\nname = "shop-mail"\n',
}


def written(repo, text, name="CLAUDE.md"):
    return repo.write({**WORKSPACE, name: text.replace("«", "").replace("»", "")}).commit()


@pytest.mark.parametrize("commit", [False, True])
def test_a_package_that_was_deleted(repo, commit):
    text = "Use `«@shop/cart»`, `«shop_store»` and `«shop-mail»`.\n"
    written(repo, text).remove("packages", "crates", "libs")
    repo.expect("ref/symbol", {"CLAUDE.md": text}, commit=commit)


def test_a_package_that_was_renamed_is_fixed(repo):
    written(repo, "Use `shop_store`.\n").write({"crates/store/Cargo.toml": CRATE.format("shop_stock")}).commit()
    assert repo.check("--doubts").rules == ["ref/symbol"]
    repo.run("check", "--fix", "--unsafe-fixes")
    assert repo.read("CLAUDE.md") == "Use `shop_stock`.\n"


@pytest.mark.parametrize(
    ("text", "name", "now"),
    [
        ("Use `@shop/cart`.\n", "CLAUDE.md", {"package.json": '{"dependencies": {"@shop/cart": "1"}}'}),
        ("Use `@shop/cart`.\n", "CLAUDE.md", {"libs/basket/package.json": '{"name": "@shop/cart"}'}),
        ("Use `@other/cart` and `my-cart`.\n", "CLAUDE.md", {}),
        ("`@shop/cart` was removed.\n", "CLAUDE.md", {}),
        ("Install `@shop/cart`.\n", "skills/a/SKILL.md", {}),
    ],
)
def test_look_alikes(repo, text, name, now):
    written(repo, text, name).remove("packages").write(now).commit().expect("ref/symbol", {name: text})
