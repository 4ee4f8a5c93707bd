import pytest

from mindlint.config.settings import Settings
from mindlint.errors import StateError

FENCE = "[[fence]]\nname = 'own'\nfiles = ['a']\n"


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ("[rules", ["not valid TOML"]),
        ("exclud = []", ["`exclud`", "did you mean `exclude`"]),
        ("all = 3", ["`all`", "true or false, not 3"]),
        ("rules = { 'ref/lnik' = 'off' }", ["did you mean `ref/link`"]),
        ("rules = { ref = 'loud' }", ['"loud"', '"warning"']),
        ("[session]\ncarry_labels = []", ["did you mean `carry-labels`"]),
        ("[session]\nfolder = 'log'", ["`session.folder`", "<N>"]),
        ("exclude = ['!']", ["`exclude`"]),
        (FENCE + "forbid = '('", ['[[fence]] "own"', "does not compile"]),
        (FENCE + "forbid = 'a'\nin = 'all'", ['[[fence]] "own"', '"prose"']),
        (FENCE, ["`forbid` or `require`"]),
        (FENCE.replace("own", "ts-key") + "forbid = 'a'", ["built-in"]),
        ("[[pack]]\nfiles = ['a']\nid = 'a'\nfeilds = []", ["[[pack]] number 1", "`fields`"]),
        ("[[pack]]\nfiles = ['a']", ["`id` is missing"]),
        ("[[constant]]\nname = 'n'\nsource = 'a :: b'\nmentions = ['\\d']", ['[[constant]] "n"', "value"]),
        ("[[constant]]\nname = 'n'\nsource = { file = 'a' }", ["`pattern`"]),
        ("[[budget]]\nfiles = ['a']", ["`lines` or `kb`"]),
        (b"# caf\xe9", ["UTF-8"]),
    ],
)
def test_a_bad_config_names_the_file_the_key_and_the_cause(repo, config, said):
    outcome = repo.write({"mindlint.toml": config}).check()
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (3, "", 1)
    assert [part for part in ["mindlint.toml", *said] if part not in outcome.err] == [], outcome.err


@pytest.mark.parametrize(
    "files",
    [
        {".mindlint.toml": "all = true"},
        {"mindlint.toml": "all = true\r\n".encode("utf-16")},
        {"pyproject.toml": "[tool.mindlint]\nall = true"},
        {"mindlint.toml": "all = true", "pyproject.toml": "[tool.mindlint]\nall = false"},
    ],
)
def test_where_a_config_may_be(repo, files):
    assert repo.write({**files, "a.md": "[a](gone.md)"}).check().rules == ["ref/link"]


def test_another_tools_pyproject_is_not_read(repo):
    assert repo.write({"pyproject.toml": "[broken\n# [tool.mindlint]\n"}).check().code == 0


@pytest.mark.parametrize("pattern", ["^(a|aa)+$", "a{1000000}", "((a{200}){200}){200}"])
def test_a_runaway_pattern_is_a_limit(repo, pattern):
    config = f"[[fence]]\nname = 'x'\nfiles = ['*.md']\nforbid = '{pattern}'\n"
    assert repo.write({"mindlint.toml": config, "a.md": "a" * 200 + "b"}).check().rules == ["lint/limit"]


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ('[rules]\nref = "off"\n>"pack/index" = "of"', 'key `rules."pack/index"`: "of" is not one of'),
        ('[rules]\n>"pack/index" = false', 'write "off"'),
        ("[rules]\n>pack/index = 'off'", 'put the key in quotes: "pack/index"'),
        ("[rules]\n>ref = off", "key `ref`: not valid TOML: Invalid value on line 2; put the value in quotes"),
        ("[[override]]\nfiles = ['a']\n[[override]]\nfiles = ['a']\n>rules = { ref = 1 }", "2, key `rules.ref`: 1 is"),
        (FENCE + "forbid = 'a'\n" + FENCE + ">forbid = '('", "key `forbid`: the pattern '(' does not compile"),
        (FENCE + '>forbid = "\\d"', "single quotes"),
        (FENCE + '>forbid = "\\bx"', "backspace"),
        (FENCE + "forbid = 'a'\n>all = true", "belongs at the top"),
        ("# name = 1\n>[[fence]]\nfiles = ['a']", "[[fence]] number 1: `name` is missing"),
        ("[[fence]]\n>name = 'a b'", "one word"),
        ("\n>[pack]\nid = 'a'", "write [[pack]]"),
        ("[[pack]]\n>files = 'a'", 'write ["a"]'),
        ("[[pack]]\nfields = [\n'a',\n>3,\n]", "key `fields`: it takes text in quotes or a list, not 3"),
        ("[[pack]]\n[pack.max-age]\na = 1\n>b = -1", "key `max-age.b`: it must be 0 or more"),
        ("[[pack]]\n>labels = { a = [] }", "must not be empty"),
        ("[[pack]]\nfiles = ['a']\nid = 'a'\n>agree = ['b']", "needs `index`"),
        ("exclude = [\n'a',\n>'!',\n]", "key `exclude`"),
        ("[[constant]]\nname = 'n'\n>source = 'a.json'", '"FILE :: key"'),
        ("[[constant]]\nname = 'n'\nsource = 'a :: b'\nmentions = [\n'(?P<value>a)',\n>'b']", "has no group"),
        ("[[budget]]\nfiles = ['a']\n>lines = 0", "more than 0"),
        ("budget = [\n{ files = ['a'], kb = 1 },\n>{ files = ['a'] },\n]", "[[budget]] number 2: give"),
    ],
)
def test_a_fault_is_on_its_own_line(config, said):
    before, _, after = config.partition("\n>")
    with pytest.raises(StateError) as caught:
        Settings.read("mindlint.toml", f"{before}\n{after}")
    assert said in caught.value.cause
    assert caught.value.line == before.count("\n") + 2


def test_a_fault_in_pyproject_is_not_placed_in_another_tools_table():
    with pytest.raises(StateError) as caught:
        Settings.read("pyproject.toml", "[tool.other]\nall = 1\n[tool.mindlint]\nall = 1\n")
    assert caught.value.line == 4


def test_each_rule_that_is_named_has_its_place():
    text = "[rules]\na = 'off'\n[[override]]\nfiles = ['b']\nrules.b = 'off'\n[[pack]]\npreset = 'spec-kit'\nonly = [\n'c']"
    settings = Settings.read("mindlint.toml", text)
    assert {name: settings.error_at(keys, "").line for keys, name in settings.rule_selectors()} == {
        "a": 2,
        "b": 5,
        "c": 9,
    }
