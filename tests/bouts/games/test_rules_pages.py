import re

import pytest

from bouts.games.hosted import ADAPTERS


def test_the_games_rules_pages_link_to_each_other(client, db):
    for path in (f"/rules/{key}/" for key in ADAPTERS):
        tabs = re.search(r'<nav [^>]*aria-label="Games">.*?</nav>', client.get(path).text, re.S)[0]
        assert re.findall(r'href="/rules/(\w+)/"', tabs) == list(ADAPTERS)
        assert re.findall(r'href="([^"]+)" aria-current', tabs) == [path]


@pytest.mark.parametrize("path", ["/rules/chess/", "/rules/chess/print-and-play.pdf", "/api/v1/rules/chess/"])
def test_a_game_that_is_not_hosted_has_no_rules(client, db, path):
    assert client.get(path).status_code == 404
