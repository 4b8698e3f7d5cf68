"""Ways to end a bout against a bot, which do not depend on the game's balance."""

from bouts.live import advancing
from bouts.models import Action, Bout
from bouts.services import play
from campaign.daily.tries import score_ended_tries
from campaign.services.climbing import next_fight
from games.replay import Step, StepKind
from tests.support.bouts import play_out


def give_up(bout):
    play.concede(bout.host, bout.pk)
    return _ended(bout)


def bot_gives_up(bout):
    """End a bout in its player's favour, with a step that no bot would take."""
    Action.of(bout, bout.actions.count() + 1, Step(1, StepKind.CONCEDE)).save()
    Bout.objects.filter(pk=bout.pk).update(due_at=bout.created_at)
    return _ended(bout)


def fight_on(bout):
    """Play the defaults to the end."""
    return _ended(play_out(bout))


def climb(user, wins):
    return [bot_gives_up(next_fight(user)) for _ in range(wins)]


def _ended(bout):
    advancing.advance(bout.pk)
    score_ended_tries()
    bout.refresh_from_db()
    assert bout.status == "finished"
    return bout
