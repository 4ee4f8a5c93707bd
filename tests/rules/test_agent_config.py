import json

import pytest

from tests.secrets.made_up import made_up

RULE = "agent/config"
MARKETPLACE = ".claude-plugin/marketplace.json"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".claude/settings.json", '{"a": 1«,»}'),
        (".claude/settings.local.json", "«/»/ mine\n{}"),
        (".mcp.json", '{"a": «1»\n'),
        (".gemini/settings.json", '{/* a */ "b": 1«,»}'),
        (".codex/config.toml", "a = «b»\n"),
        (".gemini/commands/a.toml", "prompt = «b»\n"),
        ("opencode.json", '{"a": 1 «"»b": 2}'),
        # Look-alikes.
        (".gemini/settings.json", '// a\n{"b": 1}'),
        ("opencode.json", '// a\n{"b": [1,],}'),
        (".vscode/mcp.json", '// a\n{"servers": {},}'),
        (".claude/settings.json", '\ufeff{"noSuchKey": "https://a//b,}",\r\n"hooks": 7, "mcpServers": [null]}'),
        (".claude/settings.json", "\n"),
        ("src/hooks/hooks.json", "// a list of React hooks\n[]"),
        ("tsconfig.json", "{,"),
    ],
)
def test_what_a_harness_cannot_parse(repo, path, text):
    repo.expect(RULE, {path: text})


def test_the_message_names_the_cause(repo):
    words = repo.write({".claude/settings.json": '{\n"a": 1,\n}'}).check().words
    assert "Claude Code cannot parse this file: it has a trailing comma on line 2" in words


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (MARKETPLACE, '{"plugins": [{"source": "./«plugins/gone»", "skills": ["./a"]}, {"source": "./plugins/p"}]}'),
        (MARKETPLACE, '{"plugins": [{"source": "./plugins/p", "skills": ["./«gone»", "./server.py", "."]}]}'),
        (MARKETPLACE, '{"metadata": {"pluginRoot": "./plugins"}, "plugins": [{"source": "p"}, {"source": "«q»"}]}'),
        (MARKETPLACE, '{"plugins": [{"source": {"source": "git-subdir", "path": "a"}}, {"source": "https://a/b"}]}'),
        (".agents/plugins/marketplace.json", '{"plugins": [{"source": {"source": "local", "path": "./«gone»"}}]}'),
        ("plugins/p/.claude-plugin/plugin.json", '{"agents": ["./«a.md»"], "commands": "./«c/»", "hooks": null}'),
        ("plugins/p/.cursor-plugin/plugin.json", '{"rules": "«rules»", "skills": "./skills/*", "mine": "./gone"}'),
        ("gemini-extension.json", '{"mcpServers": {"a": {"command": "node", "args": ["${extensionPath}${/}«a.js»"]}}}'),
        (".mcp.json", '{"mcpServers": {"a": {"command": "node", "args": ["«tools/gone.js»", "out/log.js"]}}}'),
        (".mcp.json", '{"mcpServers": {"a": {"command": "./«bin/gone»"}, "b": {"command": "x", "cwd": "«gone»"}}}'),
        (".mcp.json", '{"mcpServers": {"a": {"command": "uv", "args": ["--directory", "plugins/p", "server.py"]}}}'),
        (".mcp.json", '{"mcpServers": {"a": {"command": "npx", "args": ["-y", "@a/b.js", "./data", "/opt/c.js"]}}}'),
        (".mcp.json", '{"mcpServers": {"a": {"command": "docker", "args": ["run", "image", "python", "a.py"]}}}'),
        (".cursor/mcp.json", '{"mcpServers": {"a": {"command": "node", "args": ["./dist/built.js"]}}}'),
        (".vscode/mcp.json", '{"servers": {"a": {"command": "${workspaceFolder}/«gone»"}}}'),
        (".codex/config.toml", '[mcp_servers.a]\ncommand = "python"\nargs = ["«gone.py»"]\n'),
        ("opencode.json", '{"mcp": {"a": {"command": ["bun", "«src/gone.ts»"]}}}'),
        ("opencode.json", '{"mcp": {"a": {"command": ["bun", "src/gone.ts"], "enabled": false}}}'),
    ],
)
def test_local_paths(repo, path, text):
    repo.expect(RULE, {path: text, "plugins/p/server.py": "", ".gitignore": "dist/\n"})


def test_a_plugins_server_starts_in_its_users_project(repo):
    servers = '{"a": {"command": "${CLAUDE_PLUGIN_ROOT}/«gone»"}, "b": {"command": "./theirs"}}'
    repo.expect(RULE, {"p/.claude-plugin/plugin.json": "{}", "p/.mcp.json": servers})


def test_a_file_that_a_manifest_names_is_parsed_too(repo):
    repo.expect(RULE, {".claude-plugin/plugin.json": '{"mcpServers": "./«servers.json»"}', "servers.json": "{,}"})


def test_a_generated_manifest_may_name_skills_that_it_never_had(repo):
    repo.expect(RULE, {"p/.codex-plugin/plugin.json": '{"skills": "./skills/"}'}, commit=True)
    repo.write({"p/skills/a.txt": ""}).commit().remove("p/skills")
    repo.expect(RULE, {"p/.codex-plugin/plugin.json": '{"skills": "./«skills/»"}'})


def test_gemini_trips_on_a_bom(repo):
    assert "byte order mark" in repo.write({".gemini/settings.json": "\ufeff{}"}).check().words


def test_a_renamed_plugin_is_followed(repo):
    repo.write({MARKETPLACE: '{"plugins": [{"source": "./p"}]}', "p/a.md": "Be brief.\n"}).commit()
    repo.move("p", "q").commit().check("--fix")
    assert repo.read(MARKETPLACE) == '{"plugins": [{"source": "./q"}]}'


@pytest.mark.parametrize("path", [".mcp.json", ".claude/settings.json", ".codex/config.toml"])
def test_secrets_are_found(repo, path):
    key = made_up("ghp_", 36)
    outcome = repo.write({path: f'"{key}"'}).check()
    assert "secret/token" in outcome.rules
    assert key not in outcome.out


def test_a_servers_path_is_an_error_only_in_a_folder_that_the_project_has_or_had(repo):
    launches = [("node", "src/a.js"), ("node", "old/a.js"), ("node", "YOUR_PATH/a.js"), ("go", "x.dev/a/main.go")]
    servers = {str(index): {"command": name, "args": [path]} for index, (name, path) in enumerate(launches)}
    repo.write({"src/b.js": "", "old/a.js": "x"}).commit().remove("old")
    found = repo.write({".mcp.json": json.dumps({"mcpServers": servers})}).commit().check().found
    assert [one["severity"] for one in found] == ["error", "error", "warning"]
