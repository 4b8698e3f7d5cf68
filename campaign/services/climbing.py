"""Starts a campaign, and each of its fights."""

from typing import Literal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.lookup import lock_account
from bouts.games.adapter import Lineup
from bouts.games.hosted import ADAPTERS, MAIN_GAME
from bouts.games.trading.event_decks import frozen_cards
from bouts.models import Bout
from bouts.models.table import new_seed
from bouts.services.lobby import start_against_bot
from campaign.ladder import rules_for
from campaign.models import Campaign
from campaign.progress import Progress
from campaign.services.opponents import cast
from common.errors import Conflict, Refused
from decks.services.legality import fighter_in_play
from games.dice import Dice
from games.trading.decks.ready_made import deck_led_by

OCCASION = "campaign"


@transaction.atomic
def start_campaign(user: User, fighter_id: str) -> Campaign:
    """Begin at the foot of the ladder with this Fighter card, leaving any campaign that is under way."""
    fighter = fighter_in_play(fighter_id)
    discipline = fighter.disciplines[0]
    opponents = cast(rules_for(discipline), fighter.id, Dice(new_seed(), "opponents"))
    lock_account(user)
    before = Progress.of(user)
    if before.live_bout:
        raise Conflict(
            _("Finish your fight, or throw in the towel, before you start again."), code="mid_fight"
        )
    if before.campaign and not before.fights:
        before.campaign.delete()
    user.campaigns.filter(left_at=None).update(left_at=timezone.now())
    return user.campaigns.create(fighter_id=fighter.id, discipline=discipline, opponents=opponents)


@transaction.atomic
def next_fight(user: User, deck: int | Literal["last"] | None = "last") -> Bout:
    """Begin the campaign's next fight, or return the one that is under way.

    `deck` is the id of one of the player's own that their fighter leads, or None for the ready-made one.
    """
    lock_account(user)
    progress = Progress.of(user)
    campaign, fighter = progress.campaign, progress.fighter
    if campaign is None or fighter is None:
        raise Conflict(_("Choose a fighter, and start a campaign first."), code="no_campaign")
    if progress.live_bout:
        return progress.live_bout
    if (step := progress.next_step) is None:
        raise Conflict(_("You hold the title. Start again with another fighter."), code="campaign_won")
    deck_id = (progress.last_deck.pk if progress.last_deck else None) if deck == "last" else deck
    if deck_id is not None and deck_id not in [each.pk for each in progress.decks]:
        text = _("Choose a legal deck of your own that your campaign's fighter leads.")
        raise Refused.about("deck", text, "wrong_deck")

    adapter, rules, rung = ADAPTERS[MAIN_GAME], progress.rules, step.rung
    bout = Bout(game=MAIN_GAME, host=user)
    dice = Dice(bout.seed, "table")
    choices = {"venue": rung.venue, "title": rung.is_title}
    bout.terms = {**adapter.terms(user, choices, {}, dice), "occasion": OCCASION, "fight": rung.number}
    if deck_id is None:
        own = Lineup(frozen_cards(deck_led_by(fighter, rules)))
    else:
        own = adapter.lineup(user, {"deck": deck_id}, bout.terms, dice)
    start_against_bot(bout, own, rung.bot, Lineup(frozen_cards(deck_led_by(step.opponent, rules))))
    campaign.fights.create(rung=rung.number, bout=bout)
    campaign.deck_id = deck_id
    campaign.save(update_fields=["deck"])
    return bout
