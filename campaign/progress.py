"""Reads how far a campaign has got, from the bouts of its fights."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.functional import cached_property

from accounts.models import User
from bouts.models import Bout, Status
from campaign.ladder import FIGHTS, LADDERS, Rung, rules_for
from campaign.models import Campaign, Fight
from campaign.services.opponents import opponents_today
from decks.models import Deck
from games.trading.cards import FighterCard
from games.trading.cards.people import house_fighter
from games.trading.enums import Discipline, RuleSet
from registry.cards.playable import playable_cards

_PLAYER_FIRST = [[0], [1]]


def is_won(bout: Bout) -> bool:
    """Return whether the player, who is always in the first seat, won this bout."""
    return bout.ranking == _PLAYER_FIRST


@dataclass(frozen=True)
class Step:
    """One rung of the ladder, as it stands in one campaign."""

    rung: Rung
    opponent: FighterCard
    bouts: list[Bout]
    is_next: bool

    @property
    def won_in(self) -> Bout | None:
        return next(filter(is_won, self.bouts), None)

    @property
    def setbacks(self) -> int:
        """The attempts that were lost or drawn."""
        return sum(bout.status == Status.FINISHED and not is_won(bout) for bout in self.bouts)

    @property
    def advice(self) -> str | None:
        return self.rung.advice if self.setbacks else None


@dataclass(frozen=True)
class Progress:
    """A campaign as it stands. With no campaign, it is the house's ladder before any fight."""

    campaign: Campaign | None

    @classmethod
    def of(cls, user: User | None) -> "Progress":
        return cls(user.campaigns.filter(left_at=None).first() if user else None)

    def get_absolute_url(self) -> str:
        return reverse("campaign:campaign")

    @property
    def rules(self) -> RuleSet:
        return rules_for(Discipline(self.campaign.discipline)) if self.campaign else RuleSet.STRIKING

    @cached_property
    def fighter(self) -> FighterCard | None:
        """The player's fighter. The discipline's house fighter carries on for a card that is retired."""
        if self.campaign is None:
            return None
        card = playable_cards([self.campaign.fighter_id]).get(self.campaign.fighter_id)
        return card if isinstance(card, FighterCard) else house_fighter(Discipline(self.campaign.discipline))

    @cached_property
    def decks(self) -> list[Deck]:
        """The player's own legal decks that their fighter leads."""
        if not (self.campaign and self.fighter):
            return []
        own = Deck.objects.filter(owner=self.campaign.user_id, fighter_id=self.fighter.id)
        return [deck for deck in own if deck.legal]

    @property
    def last_deck(self) -> Deck | None:
        """The deck of the last fight, if it can still be used."""
        return next((deck for deck in self.decks if self.campaign and deck.pk == self.campaign.deck_id), None)

    @cached_property
    def fights(self) -> list[Fight]:
        return list(_with_results(self.campaign.fights.all())) if self.campaign else []

    @property
    def wins(self) -> int:
        return len({fight.rung for fight in self.fights if is_won(fight.bout)})

    @property
    def setbacks(self) -> int:
        return sum(step.setbacks for step in self.steps)

    @property
    def is_champion(self) -> bool:
        return self.wins == FIGHTS

    @property
    def live_bout(self) -> Bout | None:
        return next((fight.bout for fight in self.fights if fight.bout.status == Status.LIVE), None)

    @cached_property
    def steps(self) -> list[Step]:
        cast = self.campaign.opponents if self.campaign else [None] * FIGHTS
        return [
            Step(
                rung,
                opponent,
                [fight.bout for fight in self.fights if fight.rung == rung.number],
                is_next=self.campaign is not None and rung.number == self.wins + 1,
            )
            for rung, opponent in zip(LADDERS[self.rules], opponents_today(cast, self.rules), strict=True)
        ]

    @property
    def next_step(self) -> Step | None:
        return next((step for step in self.steps if step.is_next), None)


def titles_won(user: User | None) -> int:
    """Return how many of the user's campaigns have ended with the title."""
    if user is None:
        return 0
    title_fights = _with_results(Fight.objects.filter(campaign__user=user, rung=FIGHTS))
    return sum(is_won(fight.bout) for fight in title_fights)


def _with_results(fights: QuerySet[Fight]) -> QuerySet[Fight]:
    wanted = ("campaign", "rung", "bout__status", "bout__ending", "bout__ranking", "bout__game")
    return fights.select_related("bout").only(*wanted).order_by("pk")
