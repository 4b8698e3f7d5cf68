"""Steps and readings that the tests of bouts share."""

from html import unescape

from bouts.live import advancing
from bouts.models import Rating, Reign
from bouts.services import play
from tests.support.bouts import ApiDoor, PageDoor, play_first_round, prompt_of
from tests.support.streams import html_in

TITLE = {"deck": "boxing", "title": True}
GUARD = {"defence": "basic-guard-high"}


def status(bout):
    """Refresh the bout, and return its status."""
    bout.refresh_from_db()
    return bout.status


def hold_back(side, bout):
    """Answer the open prompt without attacking, so that nobody is knocked out."""
    prompt = prompt_of(bout, side.user)
    assert side.choose(bout, prompt, GUARD if prompt["kind"] == "exchange" else None)


def give_up(bout, user):
    play.concede(user, bout.pk)
    advancing.advance(bout.pk)
    bout.refresh_from_db()


def shown(bout, user):
    """Return the bout as the API shows it to this user."""
    return ApiDoor(user).client.get(f"/api/v1/bouts/{bout.pk}/").json()


def move(bout, *users):
    """Have each user play their default, and do the worker's part in this thread."""
    for user in users:
        prompt = prompt_of(bout, user)
        play.choose(user, bout.pk, prompt["id"], prompt["default"])
        advancing.advance(bout.pk)


def page(bout, user, path=""):
    return unescape(html_in(PageDoor(user).client.get(f"/bouts/{bout.pk}/{path}")))


def nothing_moved():
    return not Rating.objects.filter(bouts__gt=0).exists() and not Reign.objects.exists()


def fight(door, worker, winner, loser, **request):
    """Arrange a bout through a door, and have `loser` concede it after the first round."""
    bout = door(winner).challenge(loser, **request)
    door(loser).accept(bout)
    worker.settle()
    play_first_round(bout)
    door(loser).concede(bout)
    worker.settle()
    return bout
