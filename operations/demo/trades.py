"""Gives the demo a finished trade, an offer that waits for `player`, and a partly claimed printed run."""

from collections.abc import Mapping, Sequence

from accounts.models import User
from binders.models import Copy
from binders.print_runs.claiming import claim
from binders.print_runs.runs import print_run, printable_cards
from binders.trades import offers

_RUN = 9


def add_trades(accounts: Mapping[str, User], regulars: Sequence[User]) -> None:
    player, rival, coach = accounts["player"], accounts["rival"], accounts["coach"]
    regular = regulars[0]
    offers.accept(player, offers.offer(regular, player, _spare(regular, player), _spare(player, regular)).pk)
    offers.offer(rival, player, _spare(rival, player), _spare(player, rival))
    run = print_run(coach, printable_cards(coach).filter(type="fighter")[0].pk, _RUN)
    for fan, printed in zip(regulars[:3], run.codes.order_by("copy"), strict=False):
        claim(fan, printed.code)


def _spare(owner: User, other: User) -> list[int]:
    """Return the id of one copy that the other lacks, and that no want list or showcase depends on."""
    copies = Copy.objects.tradeable().filter(owner=owner, showcased_at=None, card__wants=None)
    return [copies.exclude(card__in=other.copies.values("card")).latest("card__tier_rank", "pk").pk]
