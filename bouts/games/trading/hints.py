"""The advice that a player's corner gives during their first bout. Each piece fits two lines of a phone."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.interface import Json
from games.trading.enums import Zone

_IN_TURN = (
    gettext_noop(
        "Pick an attack and a defence, and lock in. To win, empty their Condition or outscore them."
    ),
    gettext_noop("Gas lasts the whole round, and refills only at the bell. The basic moves are free."),
    gettext_noop("Each attack shows its damage in your hands, and its chance of landing clean if unguarded."),
    gettext_noop("A defence works only where it covers. The strip shows where they have been aiming."),
    gettext_noop("Body shots drain Gas, leg shots slow, and head shots cut and knock down most easily."),
    gettext_noop("The faster fighter goes first, and a clean hit makes the reply less accurate."),
    gettext_noop("A counter hits back when an attack that it covers misses."),
    gettext_noop("Three judges score each round: one for damage, one for aggression, one for technique."),
)


def hint(view: Json) -> str:
    if view["phase"] == "corner":
        if view.get("version", 1) == 1:
            return _("Between rounds you recover. Corner cards are free to use, and you may swap cards.")
        return _("A Corner card costs Gas next round, so use it only if it suits your hand, or you are hurt.")
    if view["round"] == 1 and (about_openings := _about_openings(view)):
        return about_openings
    if view["position"] != "standing":
        return _("You are tied up, so only cards made for this position work. Each round starts standing.")
    if view["exchange"] == view["exchanges"] and view["round"] > 1:
        return _("Last exchange of the round: Gas that you keep now is wasted.")
    exchanges_played = (view["round"] - 1) * view["exchanges"] + view["exchange"] - 1
    return _(_IN_TURN[min(exchanges_played, len(_IN_TURN) - 1)])


def _about_openings(view: Json) -> str:
    mine, theirs = (view["seats"][seat].get("open") for seat in (view["seat"], 1 - view["seat"]))
    if mine and theirs:
        text = _("Heavy strikes left your %(mine)s and their %(theirs)s open, for %(more)s%% more damage.")
    elif mine:
        text = _("Your heavy strike left your %(mine)s open, for %(more)s%% more damage. Guard it.")
    elif theirs:
        text = _("Their heavy strike left their %(theirs)s open, for %(more)s%% more damage. Go for it.")
    else:
        return ""
    return text % {
        "mine": mine and Zone(mine).noun,
        "theirs": theirs and Zone(theirs).noun,
        "more": view.get("opening_percent"),
    }
