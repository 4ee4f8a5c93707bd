import pytest

FENCE = "[[fence]]\nname = 'own'\nfiles = ['a']\n"


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ("[rules", ["not valid TOML"]),
        ("exclud = []", ["`exclud`", "did you mean `exclude`"]),
        ("all = 3", ["`all`", "expected `bool`"]),
        ("rules = { 'ref/lnik' = 'off' }", ["did you mean `ref/link`"]),
        ("rules = { ref = 'loud' }", ["'loud'", '"warning"']),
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
