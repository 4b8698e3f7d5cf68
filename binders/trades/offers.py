"""Makes, replaces and answers offers.

Each change locks both accounts first. A copy leaves a binder only under its owner's lock, so that one lock
keeps an offer and its copies still. `move_copies` then checks the owners again, under the copies' own locks.
"""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.news.outbox import announce
from binders.models import Copy, Lapse, Step, Trade, TradeLine, TradeStatus
from binders.services.copies import Move, lock_accounts, lock_people_on, move_copies
from binders.trades import access, notifications
from binders.trades.lapsing import lapse
from common.errors import Conflict, Forbidden, Refused

MOST_A_SIDE = 20
MOST_OPEN = 50
MOST_OPEN_TO_ONE = 5


@transaction.atomic
def offer(user: User, other: User, give: Iterable[int], take: Iterable[int]) -> Trade:
    """Offer the copies `give` for the copies `take`. With nothing to take, it is a gift.

    Sending an offer that is already open returns that one.
    """
    accounts = lock_accounts([user.pk, other.pk])
    return _offer(accounts[user.pk], accounts[other.pk], set(give), set(take))


@transaction.atomic
def counter(user: User, pk: int, give: Iterable[int], take: Iterable[int]) -> Trade:
    """Replace an open offer, the user's own or the other side's, with a new one from the user."""
    user, other, trade = _locked(user, pk)
    give, take = set(give), set(take)
    newest = getattr(trade, "replacement", trade)
    if newest.is_open and newest.sender_id == user.pk and _terms(newest) == (give, take):
        return newest
    require_open(trade)
    _close(trade, TradeStatus.REPLACED)
    return _offer(user, other, give, take, trade)


def accept(user: User, pk: int) -> Trade:
    """Move every copy in an offer, or none. Accepting it again changes nothing."""
    # An offer that turns out to be impossible must stay lapsed, so the refusal follows the commit.
    with transaction.atomic():
        user, sender, trade = _locked(user, pk)
        _require_party(user, trade.receiver_id, _("Only the collector who got this offer can accept it."))
        if trade.is_open:
            access.require_partners(user, sender)
            _carry_out(trade, sender, user)
    trade = access.trade_for(user, pk)
    if trade.status != TradeStatus.ACCEPTED:
        raise _closed(trade)
    return trade


@transaction.atomic
def decline(user: User, pk: int) -> Trade:
    user, sender, trade = _locked(user, pk)
    _require_party(user, trade.receiver_id, _("Only the collector who got this offer can decline it."))
    if trade.status != TradeStatus.DECLINED:
        require_open(trade)
        _close(trade, TradeStatus.DECLINED)
        announce(notifications.DECLINED, trade, [sender.pk])
    return trade


@transaction.atomic
def withdraw(user: User, pk: int) -> Trade:
    user, _receiver, trade = _locked(user, pk)
    _require_party(user, trade.sender_id, _("Only the collector who made this offer can withdraw it."))
    if trade.status != TradeStatus.WITHDRAWN:
        require_open(trade)
        _close(trade, TradeStatus.WITHDRAWN)
    return trade


def require_open(trade: Trade) -> None:
    if not trade.is_open:
        raise _closed(trade)


def moves_of(trade: Trade) -> list[Move]:
    """Return what accepting the offer does to each copy."""
    ends = {True: (trade.sender_id, trade.receiver_id), False: (trade.receiver_id, trade.sender_id)}
    return [Move(line.copy_id, *ends[line.from_sender]) for line in trade.lines.all()]


def step_of(trade: Trade) -> Step:
    """Return what the ledger calls the offer: a trade if both sides give something, and otherwise a gift."""
    return Step.TRADED if len({line.from_sender for line in trade.lines.all()}) == 2 else Step.GIVEN


def _locked(user: User, pk: int) -> tuple[User, User, Trade]:
    """Lock a trade's accounts, and return the user, the other party and the trade as they then are."""
    parties = Trade.objects.involving(user).filter(pk=pk).values_list("sender", "receiver").first()
    accounts = lock_accounts(parties or ())
    trade = access.trade_for(user, pk)
    return accounts[user.pk], trade.other_than(user.pk), trade


def _require_party(user: User, party_id: int, refusal: str) -> None:
    if user.pk != party_id:
        raise Forbidden(refusal)


def _offer(user: User, other: User, give: set[int], take: set[int], earlier: Trade | None = None) -> Trade:
    access.require_partners(user, other)
    if not (give or take):
        raise Refused.about("give", _("Choose at least one copy."), "empty_offer")
    own = Copy.objects.tradeable().filter(owner=user)
    not_own = _("A copy that you give is no longer yours, or cannot be traded. Its id is %(id)d.")
    not_theirs = _(
        "A copy that you ask for is not on show in their binder, or cannot be traded. Its id is %(id)d."
    )
    given = _chosen("give", give, own, not_own)
    taken = _chosen("take", take, access.may_be_asked_for(other, earlier), not_theirs)
    access.require_even_if_new(user, given, taken)
    access.require_even_if_new(other, taken, given)
    waiting = list(user.trades_sent.open().filter(receiver=other).prefetch_related("lines"))
    if earlier is None and (same := next((each for each in waiting if _terms(each) == (give, take)), None)):
        return same
    _require_room(user, other, len(waiting))
    trade = Trade.objects.create(sender=user, receiver=other, replaces=earlier)
    TradeLine.objects.bulk_create(
        TradeLine(trade=trade, copy=copy, from_sender=copy.pk in give) for copy in (*given, *taken)
    )
    if earlier:
        kind = notifications.CHANGED if earlier.sender_id == user.pk else notifications.COUNTERED
    else:
        kind = notifications.OFFERED if take else notifications.GIFT_OFFERED
    announce(kind, trade, [other.pk])
    return trade


def _chosen(field: str, ids: Collection[int], allowed: QuerySet[Copy], refusal: str) -> list[Copy]:
    if len(ids) > MOST_A_SIDE:
        message = _("Each side of an offer can hold %(most)d copies.") % {"most": MOST_A_SIDE}
        raise Refused.about(field, message, "too_many_copies")
    found = allowed.select_related("card").in_bulk(ids)
    if missing := set(ids) - found.keys():
        raise Refused.about(field, refusal % {"id": min(missing)}, "not_tradeable")
    return [found[pk] for pk in sorted(ids)]


def _require_room(user: User, other: User, open_to_them: int) -> None:
    if open_to_them >= MOST_OPEN_TO_ONE:
        message = _("%(name)s has yet to answer %(most)d offers of yours. Change or withdraw one of those.")
        raise Conflict(message % {"name": other.shown_name, "most": MOST_OPEN_TO_ONE}, code="too_many_offers")
    if user.trades_sent.open().count() >= MOST_OPEN:
        message = _("You have %(most)d open offers. Withdraw one first.") % {"most": MOST_OPEN}
        raise Conflict(message, code="too_many_offers")


def _terms(trade: Trade) -> tuple[set[int], set[int]]:
    lines = trade.lines.all()
    give = {line.copy_id for line in lines if line.from_sender}
    return give, {line.copy_id for line in lines} - give


def _carry_out(trade: Trade, sender: User, receiver: User) -> None:
    """Move the copies and close the offer, or let it lapse if one of its cards has stopped being traded."""
    moves = moves_of(trade)
    lock_people_on({line.copy.card_id for line in trade.lines.all()})
    # A merge, which takes no account's lock, may have ended the offer while this waited for the people.
    if not Trade.objects.open().filter(pk=trade.pk).exists():
        return
    if Copy.objects.tradeable().filter(pk__in=[move.copy for move in moves]).count() < len(moves):
        lapse(Trade.objects.filter(pk=trade.pk), Lapse.NOT_TRADEABLE)
        return
    access.require_even_if_new(sender, trade.given, trade.taken)
    access.require_even_if_new(receiver, trade.taken, trade.given)
    move_copies(moves, step_of(trade), ref=trade.pk)
    _close(trade, TradeStatus.ACCEPTED)
    announce(notifications.ACCEPTED, trade, [sender.pk])


def _close(trade: Trade, status: TradeStatus) -> None:
    trade.status, trade.lapse, trade.closed_at = status, "", timezone.now()
    trade.save(update_fields=["status", "lapse", "closed_at"])


def _closed(trade: Trade) -> Conflict:
    """Return the refusal for an offer that is no longer open. Its code is `offer_` and then the status."""
    messages = {
        TradeStatus.ACCEPTED: _("This offer has already been accepted."),
        TradeStatus.DECLINED: _("This offer has been declined."),
        TradeStatus.WITHDRAWN: _("This offer has been withdrawn."),
        TradeStatus.REPLACED: _("This offer has been replaced by another. Look at the new one."),
        TradeStatus.LAPSED: _("This offer has lapsed. %(reason)s") % {"reason": trade.get_lapse_display()},
    }
    return Conflict(messages[TradeStatus(trade.status)], code=f"offer_{trade.status}")
