from datetime import timedelta
from io import BytesIO

import pytest
from django.conf import settings
from django.utils import timezone
from PIL import Image

from bouts.models import Bout
from bouts.services import play
from bouts.stage.poster import Result, poster_jpeg
from bouts.views import stage
from games.trading.enums import Discipline
from registry.card_art.looks import NO_CHOICE, likeness_of
from tests.support.bouts import play_out, start_bout

IN_THE_RAYS = (925, 30)


@pytest.fixture
def drawn(monkeypatch):
    """Draw in this process, and keep what each image was drawn from."""
    results = []

    def draw(function, result):
        results.append(result)
        return function(result)

    monkeypatch.setattr(stage, "run_aside_promptly", draw)
    return results


def conceded(winner, loser, **table):
    bout = start_bout(winner, loser, **table)
    play.concede(loser, bout.pk)
    return play_out(bout)


@pytest.mark.parametrize("game", ["trading", "fightcard"])
def test_a_finished_bout_has_a_poster_that_its_link_shows(client, player, rival, drawn, game):
    bout = conceded(player, rival, game=game)
    path = f"/bouts/{bout.pk}/poster.jpg"

    page = client.get(bout.get_absolute_url()).text
    image = Image.open(BytesIO(client.get(path).content))

    assert f'<meta property="og:image" content="{settings.SITE_URL}{path}">' in page
    assert f'href="{path}"' in page
    assert client.get(f"/api/v1/bouts/{bout.pk}/").json()["poster"] == f"{settings.SITE_URL}{path}"
    assert (image.format, image.size) == ("JPEG", (1200, 630))
    (result,) = drawn
    assert (result.players[result.winner], result.cards) == ("player", [])


def test_the_poster_of_a_bout_that_went_the_distance_has_each_judges_totals(client, player, rival, drawn):
    bout = play_out(start_bout(player, rival))
    client.get(f"/bouts/{bout.pk}/poster.jpg")
    totals = bout.events.get(kind="result").data["totals"]
    assert [card[1:] for card in drawn[0].cards] == [(judge["red"], judge["blue"]) for judge in totals]


def test_a_bout_that_is_live_held_back_or_has_no_figures_has_no_poster(client, player, rival):
    held_back = conceded(player, rival)
    Bout.objects.filter(pk=held_back.pk).update(secret_until=timezone.now() + timedelta(hours=1))
    client.force_login(player)
    for bout, status in [
        (held_back, 403),
        (conceded(player, rival, game="fisto"), 404),
        (start_bout(player, rival), 404),
    ]:
        assert client.get(f"/bouts/{bout.pk}/poster.jpg").status_code == status
        assert "poster.jpg" not in client.get(bout.get_absolute_url()).text


@pytest.mark.parametrize(("winner", "strongest"), [(0, 0), (1, 2)])
def test_a_poster_is_in_the_winners_colour_whatever_the_names(winner, strongest):
    likeness = likeness_of("anyone", Discipline.JUDO, NO_CHOICE)
    result = Result("A game", "Knockout", ["🥊", "W" * 150], [likeness] * 2, winner, [])
    colour = Image.open(BytesIO(poster_jpeg(result))).getpixel(IN_THE_RAYS)
    assert colour.index(max(colour)) == strongest
