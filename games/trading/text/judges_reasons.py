"""Puts into words the grounds on which a judge scored a round."""

from games.interface import Json
from games.text import with_commas
from games.translation import Translated, gettext_noop, in_english
from games.translation import gettext as _

_CORNERS = Translated({0: gettext_noop("Red"), 1: gettext_noop("Blue")})
_VERDICTS = Translated(
    {
        "points": gettext_noop("%(corner)s, %(won)d points to %(lost)d: %(figures)s."),
        "knockdowns": gettext_noop("%(corner)s, on knockdowns, %(won)d to %(lost)d: %(figures)s."),
        "dominated": gettext_noop("%(corner)s dominated: %(figures)s."),
        "all_round": gettext_noop("%(corner)s, level on points but better all round: %(figures)s."),
    }
)
_FIGURES = Translated(
    {
        "landed": gettext_noop("attacks landed %(won)d to %(lost)d"),
        "gas_landed": gettext_noop("Gas spent on them %(won)d to %(lost)d"),
        "clean": gettext_noop("clean hits %(won)d to %(lost)d"),
        "stops": gettext_noop("attacks stopped %(won)d to %(lost)d"),
        "counters": gettext_noop("counters %(won)d to %(lost)d"),
        "damage": gettext_noop("damage %(won)d to %(lost)d"),
        "control": gettext_noop("control %(won)d to %(lost)d"),
        "style": gettext_noop("style %(won)d to %(lost)d"),
    }
)


def judges_reason(grounds: Json) -> str:
    """Return the sentence for a scorecard. It gives the figures of the round's winner first."""
    figures, winner, verdict = grounds["figures"], grounds["winner"] or 0, grounds["verdict"]
    pairs = {name: {"won": pair[winner], "lost": pair[1 - winner]} for name, pair in figures.items()}
    shown = [_FIGURES[name] % pairs[name] for name in _FIGURES if any(figures.get(name, ()))]
    facts = {"corner": _CORNERS[winner], "figures": with_commas(shown) or _("nothing landed")}
    return (_VERDICTS.get(verdict) or _("Dead even: %(figures)s.")) % (facts | pairs.get(verdict, {}))


stored_reason = in_english(judges_reason)
