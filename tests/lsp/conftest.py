import pytest

from tests.support.client import Client


@pytest.fixture
def start(repo):
    clients = []

    def started(*arguments, folders=None, **options):
        clients.append(Client([repo.root] if folders is None else folders, *arguments, **options))
        return clients[-1]

    yield started
    for client in clients:
        client.stop()
