"""The topics about the events that an account organises."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import News, User
from accounts.news.kinds import put_into_words
from tournaments import notifications
from tournaments.formats.match import Bracket
from tournaments.formats.titles import title_in_words
from tournaments.models import Entry, Phase, StoredMatch, Tournament
from tournaments.reports.wording import result_line, versus_line
from tournaments.services.access import entries_by_id
from webhooks.topics.topic import MOST_LISTED, Accounts, Message, Topic, subject_ids


def _organisers(news: Collection[News], among: Accounts) -> Iterable[tuple[int, int]]:
    events = Tournament.objects.filter(pk__in=subject_ids(news), organisers__in=among)
    return events.values_list("pk", "organisers")


def _describe(
    say: Callable[[Tournament, News, User], Message | None], news: News, owner: User
) -> Message | None:
    event = Tournament.objects.defer("standings", "draft").filter(pk=int(news.subject_id)).first()
    if event is None or (message := say(event, news, owner)) is None:
        return None
    about = {
        "id": event.pk,
        "name": event.name,
        "game": event.game,
        "format": event.format,
        "status": event.status,
    }
    return message._replace(data={"tournament": about} | message.data)


def _as_notified(event: Tournament, news: News, owner: User) -> Message:
    [wording] = put_into_words([(news, owner.pk)])
    return Message(wording.text, wording.path, {})


def _started(event: Tournament, news: News, owner: User) -> Message:
    return Message(gettext("%(event)s has started.") % {"event": event.name}, event.get_absolute_url(), {})


def _round_paired(event: Tournament, news: News, owner: User) -> Message | None:
    number = news.facts["round"]
    paired = event.matches.filter(bracket=Bracket.SWISS, round=number).order_by("position")
    if not (rows := list(paired[:MOST_LISTED])):
        return None
    entries = entries_by_id(event, (id for row in rows for id in row.sides))
    return Message(
        gettext("%(event)s: round %(round)d is paired.") % {"event": event.name, "round": number},
        event.get_absolute_url(),
        {"round": number, "match_count": paired.count(), "matches": [_match(row, entries) for row in rows]},
        tuple(_pairing(row, entries) for row in rows),
    )


def _pairing(row: StoredMatch, entries: Mapping[int, Entry]) -> str:
    match = row.as_match()
    if match.result and not match.is_fought:
        return result_line(match, match.result, entries)
    words = {"table": row.table, "players": versus_line(match, entries)}
    return gettext("Table %(table)d: %(players)s") % words if row.table else versus_line(match, entries)


def _match_decided(event: Tournament, news: News, owner: User) -> Message | None:
    row = event.matches.filter(pk=news.facts["match"]).first()
    if row is None or (match := row.as_match()).result is None:
        return None
    entries = entries_by_id(event, match.sides)
    words = {
        "event": event.name,
        "title": title_in_words(row.title),
        "players": versus_line(match, entries),
        "result": result_line(match, match.result, entries),
    }
    text = gettext("%(event)s, %(title)s: %(players)s. %(result)s.") % words
    return Message(text, row.get_absolute_url(), {"match": _match(row, entries)})


def _match(row: StoredMatch, entries: Mapping[int, Entry]) -> dict[str, Any]:
    result = row.as_match().result
    sides = [
        {
            "entry": id,
            "name": entries[id].name,
            "place": (result and result.places[index]) or None,
            "wins": result.wins[index] if result and result.wins else None,
        }
        for index, id in enumerate(row.sides)
        if id
    ]
    how = result and result.how
    return {
        "id": row.pk,
        "bracket": row.bracket,
        "round": row.round,
        "table": row.table,
        "how": how,
        "sides": sides,
    }


def _finished(event: Tournament, news: News, owner: User) -> Message | None:
    if event.status != Phase.FINISHED:
        return None
    top = event.ranking[:MOST_LISTED]
    entries = entries_by_id(event, (row.entrant for row in top))
    standings = [{"place": row.place, "entry": row.entrant, "name": entries[row.entrant].name} for row in top]
    lines = tuple(f"{row['place']}. {row['name']}" for row in standings)
    return _as_notified(event, news, owner)._replace(data={"standings": standings}, lines=lines)


TOPICS = [
    Topic(kind.code, label, _organisers, partial(_describe, say))
    for kind, label, say in (
        (notifications.STARTED, _("An event starts"), _started),
        (notifications.ROUND_PAIRED, _("A Swiss round is paired"), _round_paired),
        (notifications.MATCH_DECIDED, _("A match is decided, or its result is corrected"), _match_decided),
        (notifications.FINISHED, _("An event ends"), _finished),
        (notifications.CANCELLED, _("An event is cancelled"), _as_notified),
        (notifications.REPORTS_DISAGREE, _("Players’ reports disagree"), _as_notified),
        (notifications.HELD_UP, _("An event is held up, and needs an organiser"), _as_notified),
    )
]
