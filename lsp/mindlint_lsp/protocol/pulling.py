"""Diagnostics for a client that asks for them."""

from lsprotocol import types

from mindlint_lsp.protocol.asking import Asked, Client, answer
from mindlint_lsp.protocol.conversion import place_of
from mindlint_lsp.protocol.reporting import Reporter


async def pull_one(
    client: Client, reporter: Reporter, params: types.DocumentDiagnosticParams
) -> types.RelatedFullDocumentDiagnosticReport:
    def converted(asked: Asked) -> list[types.Diagnostic]:
        found = asked.state.result(asked.path, asked.db).diagnostics
        return [asked.convert.diagnostic(asked.path, one, asked.state.workspace.selection) for one in found]

    uri = params.text_document.uri
    if opened := client.projects.find(uri, place_of(uri)):
        found = await answer(client, opened.project, opened.buffer.path, converted, at_once=False)
        return types.RelatedFullDocumentDiagnosticReport(items=found.result or [])
    await _settled(client)
    return types.RelatedFullDocumentDiagnosticReport(items=reporter.by_uri().get(uri, (None, []))[1])


async def pull_all(
    client: Client, reporter: Reporter, params: types.WorkspaceDiagnosticParams
) -> types.WorkspaceDiagnosticReport:
    """Each report has an id only so that the client names the file next time, and can be told that it is clean."""
    await _settled(client)
    reports = reporter.by_uri()
    for previous in params.previous_result_ids:
        reports.setdefault(previous.uri, (None, []))
    return types.WorkspaceDiagnosticReport(
        [
            types.WorkspaceFullDocumentDiagnosticReport(
                uri=uri, version=version, items=items, result_id="found" if items else None
            )
            for uri, (version, items) in reports.items()
        ]
    )


async def _settled(client: Client) -> None:
    for project in list(client.projects.by_root.values()):
        await project.settled()
