"""Gives the demo's player a campaign under way, and fills the table of the day's bout."""

from collections.abc import Sequence

from accounts.models import User
from campaign.daily.tries import score_ended_tries, start_try
from campaign.services.climbing import next_fight, start_campaign
from operations.demo.players import play_out

FIGHTS_FOUGHT = 2
_STYLES = ("expert", "novice", "random")


def add_solo_play(player: User, regulars: Sequence[User]) -> None:
    """Play the player's first fights with their newest deck, and leave them their try at the daily bout."""
    deck = player.decks.latest("pk")
    start_campaign(player, deck.fighter_id)
    for _ in range(FIGHTS_FOUGHT):
        play_out(next_fight(player, deck.pk), "expert")
    for regular, style in zip(regulars, _STYLES, strict=False):
        play_out(start_try(regular), style)
    score_ended_tries()
