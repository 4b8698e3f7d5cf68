"""The topics about the leagues that an account organises."""

from collections.abc import Collection, Iterable
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import News, User
from tournaments.leagues import notifications
from tournaments.leagues.season import Season
from tournaments.models import League, Tournament
from webhooks.topics.topic import MOST_LISTED, Accounts, Message, Topic, subject_ids


def _organisers(news: Collection[News], among: Accounts) -> Iterable[tuple[int, int]]:
    leagues = League.objects.filter(pk__in=subject_ids(news), organisers__in=among)
    return leagues.values_list("pk", "organisers")


def _load(news: News) -> tuple[League, Tournament | None]:
    league = League.objects.get(pk=int(news.subject_id))
    return league, league.events.defer("standings", "draft").filter(pk=news.facts["event"]).first()


def _data(league: League, event: Tournament | None) -> dict[str, Any]:
    return {
        "league": {"id": league.pk, "name": league.name},
        "tournament": event and {"id": event.pk, "name": event.name},
    }


def _event_added(news: News, owner: User) -> Message | None:
    league, event = _load(news)
    if event is None:
        return None
    if event.is_league_final:
        text = gettext("%(league)s has its final: %(event)s.")
    else:
        text = gettext("%(league)s has a new night: %(event)s.")
    return Message(
        text % {"league": league.name, "event": event.name}, event.get_absolute_url(), _data(league, event)
    )


def _table_changed(news: News, owner: User) -> Message:
    league, event = _load(news)
    table = [
        {
            "place": each.row.place,
            "member": each.member.pk,
            "name": each.member.name,
            "points": each.row.points,
        }
        for each in Season(league).rows[:MOST_LISTED]
    ]
    return Message(
        gettext("%(league)s: the table has been updated.") % {"league": league.name},
        league.get_absolute_url(),
        _data(league, event) | {"table": table},
        tuple(map(_line, table)),
    )


def _line(row: dict[str, Any]) -> str:
    count = row["points"]
    return (
        ngettext("%(place)d. %(name)s, %(points)d point", "%(place)d. %(name)s, %(points)d points", count)
        % row
    )


TOPICS = [
    Topic(notifications.NIGHT_ADDED.code, _("A league has a new night"), _organisers, _event_added),
    Topic(notifications.TABLE_CHANGED.code, _("A league’s table changes"), _organisers, _table_changed),
    Topic(notifications.FINAL_SEEDED.code, _("A league’s final is seeded"), _organisers, _event_added),
]
