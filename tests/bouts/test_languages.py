"""A table is drawn in its reader's language, even when another language's is in the caches."""

import re

import pytest

from bouts.live import advancing
from bouts.services import play
from games.hosted import GAMES
from games.trading.cards.people import house_fighter
from games.trading.enums import Discipline
from tests.support.bouts import start_bout
from tests.support.pseudo_language import ASKS_FOR_PSEUDO, pseudo_language, unmarked
from tests.support.streams import html_in

NAMES = [
    *(game.name for game in GAMES.values()),
    *(house_fighter(each).name for each in Discipline),
    *("Ringside", "API", "player", "rival"),
]


def untranslated(client, path):
    """Return what a page has in English besides names, once it has been drawn in English too."""
    english = html_in(client.get(path))
    with pseudo_language():
        pseudo = html_in(client.get(path, headers=ASKS_FOR_PSEUDO))
    assert "⟦" in pseudo
    assert "⟦" not in english
    names = re.compile("|".join(map(re.escape, NAMES)))
    return {run for run in unmarked(pseudo) if re.search("[A-Za-z]{2}", names.sub("", run))}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_table_its_updates_and_its_replay_have_no_untranslated_text(client, player, rival, game):
    bout = start_bout(player, rival, game=game)
    client.force_login(player)
    address, found = bout.get_absolute_url(), set()

    for step in range(9):
        if step % 3 == 0:
            found |= untranslated(client, address)
        seat = bout.seats.filter(deadline__isnull=False).first()
        play.choose(seat.user, bout.pk, seat.prompt["id"], seat.prompt["default"])
        advancing.advance(bout.pk)
    found |= untranslated(client, f"{address}stream/?events=0")
    if game == "trading":
        found |= untranslated(client, f"{address}explain/r1-e2/")
    play.concede(rival, bout.pk)
    advancing.advance(bout.pk)
    for path in (address, f"{address}replay/0/?step=3", f"/rules/{game}/", f"/play/new/?game={game}"):
        found |= untranslated(client, path)

    assert found == set()
