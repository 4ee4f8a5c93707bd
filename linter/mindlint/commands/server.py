"""`mindlint server`. pygls takes half a second to import, so nothing else may reach it."""

from argparse import Namespace


def run(options: Namespace) -> int:
    from mindlint_lsp.protocol.server import serve

    return serve()
