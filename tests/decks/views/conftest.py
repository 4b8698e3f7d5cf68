import pytest


@pytest.fixture
def pages(client, player):
    """A client that is logged in as the player."""
    client.force_login(player)
    return client
