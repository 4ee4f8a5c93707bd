"""Every request gets an answer, in a form that the client declared, and with no secret in it."""

import json

from mindlint.db.file import File
from mindlint_lsp.protocol.door import redacted_message
from tests.secrets.made_up import made_up
from tests.support.client import BARE, WATCHING
from tests.support.sessions import FOLDER, MIND, block, session

BAD = "[a](gone.md)\n"
PASSWORD = made_up("", 20)
PULL = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}


def test_the_lifecycle_s_error_codes(repo, start):
    client = start(initialize=False)
    document = {"uri": client.uri("CLAUDE.md")}
    hover = {"textDocument": document, "position": {"line": 0, "character": 0}}

    def code(method, **params):
        return client.response(method, **params)["error"]["code"]

    assert code("textDocument/hover", **hover) == -32002
    client.open("CLAUDE.md", BAD)
    client.initialize([repo.root], BARE)
    assert code("initialize", processId=None, capabilities={}) == -32600
    assert code("textDocument/hover", textDocument=document) == -32602
    assert code("textDocument/hover") == -32602
    assert (code("no/such"), code("textDocument/formatting", textDocument=document)) == (-32601, -32601)
    for body, wanted in ((b"{broken", -32700), (b"\xff\xff", -32700), (b"[]", -32600), (b'{"id": null}', -32600)):
        client.send_bytes(body)
        assert client.receive()["error"]["code"] == wanted
    assert client.ask("textDocument/hover", **hover) is None
    client.ask("shutdown")
    assert (code("textDocument/hover", **hover), client.published) == (-32600, {})
    client.tell("exit")
    assert client.process.wait(60) == 0


def test_it_ends_with_its_client(start):
    client = start()
    client.process.stdin.close()
    assert client.process.wait(60) == 1


def test_odd_requests_end_nothing(repo, start):
    client = start()
    client.open("CLAUDE.md", f"[half]( `{made_up('ghp_', 36)}\n" + ">" * 200)
    client.shows("CLAUDE.md", "lint/limit", "secret/token")
    client.tell("textDocument/didChange", textDocument={"uri": client.uri("x.md"), "version": 1}, contentChanges=[])
    client.close("x.md")
    client.tell("$/cancelRequest", id=99)
    for name in ("CLAUDE.md", "x.md"):
        for feature in ("hover", "definition", "completion"):
            assert not client.request(feature, name, 99, 99)
    client.type("CLAUDE.md", BAD)
    client.shows("CLAUDE.md", "ref/link")


def test_a_cancelled_request_and_a_wrong_command_are_answered(repo, start):
    client = start()
    client.open("CLAUDE.md", BAD)
    hover = {"textDocument": {"uri": client.uri("CLAUDE.md")}, "position": {"line": 0, "character": 0}}
    client.send_bytes(
        json.dumps({"jsonrpc": "2.0", "id": "h", "method": "textDocument/hover", "params": hover}).encode()
    )
    client.tell("$/cancelRequest", id="h")
    while (answer := client.receive()).get("id") != "h":
        pass
    assert "result" in answer or answer["error"]["code"] == -32800
    for command in ("no.such", "mindlint.createPauseMarker"):
        assert "error" in client.response("workspace/executeCommand", command=command)
    assert client.ask("workspace/executeCommand", command="editor.action.triggerSuggest") is None


def test_a_client_that_declares_little_gets_the_plain_forms(repo, start):
    repo.write({**session(), "CLAUDE.md": "[a](docs/A.md) [b](docs/a.md)\n", "docs/a.md": "# One\n"})
    client = start({"textDocument": {"hover": {"contentFormat": ["plaintext"]}}})
    client.open("CLAUDE.md")
    assert client.request("hover", "CLAUDE.md", 0, 20)["contents"] == {
        "kind": "plaintext",
        "value": "docs/a.md\n\n# One",
    }

    (found,) = client.shows("CLAUDE.md", "ref/link")
    fix = client.request("codeAction", "CLAUDE.md", range=found["range"], context={"diagnostics": []})[0]
    client.ask("workspace/executeCommand", command=fix["command"], arguments=fix["arguments"])
    assert "docs/a.md" in json.dumps(client.sent("workspace/applyEdit"))

    client.open(MIND, "\n" + block(0))
    outline = [
        (symbol["name"][:6], symbol.get("containerName", "")[:6]) for symbol in client.request("documentSymbol", MIND)
    ]
    assert outline[:2] == [("MIND-0", ""), ("A", "MIND-0")]
    (item,) = client.request("completion", MIND, 0, 0)
    assert "${" not in item["textEdit"]["newText"]
    assert client.sent("window/workDoneProgress/create") == client.sent("client/registerCapability") == []


def test_a_client_that_watches_is_asked_for_git_s_files_too(start):
    (registration,) = start(WATCHING).until("client/registerCapability")["registrations"]
    assert [watcher["globPattern"] for watcher in registration["registerOptions"]["watchers"]] == [
        "**/*",
        "**/.git/{HEAD,index}",
    ]


def test_a_client_that_only_pulls_is_never_pushed_to(repo, start):
    repo.write({"CLAUDE.md": BAD, "AGENTS.md": BAD})
    client = start(PULL)
    client.open("CLAUDE.md")
    assert len(client.request("diagnostic", "CLAUDE.md")["items"]) == 1

    def pull_all(*names):
        known = [{"uri": client.uri(name), "value": "found"} for name in names]
        return {
            report["uri"]: len(report["items"])
            for report in client.ask("workspace/diagnostic", previousResultIds=known)["items"]
        }

    assert pull_all() == {client.uri("CLAUDE.md"): 1, client.uri("AGENTS.md"): 1}
    repo.write({"gone.md": ""})
    while pull_all("AGENTS.md")[client.uri("AGENTS.md")]:
        client.until("workspace/diagnostic/refresh")
    assert (client.request("diagnostic", "CLAUDE.md")["items"], client.published) == ([], {})


def test_a_client_that_takes_pushes_is_not_asked_to_pull(start):
    assert (
        "diagnosticProvider" not in start({"textDocument": {"diagnostic": {}, "publishDiagnostics": {}}}).capabilities
    )


def test_no_answer_repeats_a_secret_of_a_file_that_it_read(repo, start):
    notes = f"# DB\n\nDB_PASSWORD={PASSWORD}\n\n## Connect\n\nmysql -p{PASSWORD} app\n\n## Use {PASSWORD}\n"
    repo.write({"docs/db.md": notes, "CLAUDE.md": "[db](docs/db.md#connect)\n"})
    client = start()
    client.open("CLAUDE.md")
    assert "mysql -p[secret] app" in client.request("hover", "CLAUDE.md", 0, 8)["contents"]["value"]
    assert [item["label"] for item in client.request("completion", "CLAUDE.md", 0, 16)] == ["db", "connect"]


def test_no_answer_repeats_a_secret_that_another_file_of_the_session_gives_away(repo, start):
    files = {f"{FOLDER}/env.md": f"DB_PASSWORD={PASSWORD}\n", f"{FOLDER}/notes.md": f"Use {PASSWORD} here.\n"}
    repo.write({**session(), **files, "CLAUDE.md": f"[notes]({FOLDER}/notes.md)\n"})
    client = start()
    client.open("CLAUDE.md")
    assert "Use [secret] here" in client.request("hover", "CLAUDE.md", 0, 12)["contents"]["value"]


def test_the_page_of_a_fence_does_not_hold_the_secret_that_it_forbids(repo, start, tmp_path):
    key = made_up("ghp_", 36)
    fence = f"[[fence]]\nname = 'key'\nfiles = ['a.md']\nforbid = '{key}'\n"
    repo.write({"mindlint.toml": fence, "a.md": f"{key}\n"})
    start().shows("a.md", "fence/key", "secret/token")
    (page,) = tmp_path.glob("cache/rules/*/fence-key.md")
    assert key not in page.read_text("utf-8")


def test_the_door_redacts_any_field_and_keeps_addresses():
    source, uri = File.of("a.md", f"DB_PASSWORD={PASSWORD}\n"), f"file:///{PASSWORD}"
    message = {"unheardOf": [{"of": f"a {PASSWORD}"}], "uri": uri, "edits": [{"newText": PASSWORD}, {"newText": "b"}]}
    wanted = {"unheardOf": [{"of": "a [secret]"}], "uri": uri, "edits": [{"newText": "b"}]}
    assert redacted_message(message, lambda: [source]) == wanted
