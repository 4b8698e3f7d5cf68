"""The topics about the leagues that an account organises."""

from collections.abc import Collection, Iterable
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import News, User
from accounts.news.kinds import put_into_words
from tournaments.leagues import notifications
from tournaments.leagues.season import Season
from tournaments.models import League
from webhooks.topics.topic import MOST_LISTED, Accounts, Message, Topic, subject_ids


def _organisers(news: Collection[News], among: Accounts) -> Iterable[tuple[int, int]]:
    return League.objects.filter(pk__in=subject_ids(news), organisers__in=among).values_list(
        "pk", "organisers"
    )


def _about_an_event(news: News, owner: User) -> Message:
    league = League.objects.get(pk=int(news.subject_id))
    [wording] = put_into_words([(news, owner.pk)])
    event = league.events.filter(pk=news.facts["event"]).values("id", "name").first()
    return Message(
        wording.text, wording.path, {"league": {"id": league.pk, "name": league.name}, "tournament": event}
    )


def _table_changed(news: News, owner: User) -> Message:
    table: list[dict[str, Any]] = [
        {
            "place": each.row.place,
            "member": each.member.pk,
            "name": each.member.name,
            "points": each.row.points,
        }
        for each in Season(League.objects.get(pk=int(news.subject_id))).rows[:MOST_LISTED]
    ]
    lines = tuple(
        ngettext(
            "%(place)d. %(name)s, %(points)d point",
            "%(place)d. %(name)s, %(points)d points",
            row["points"],
        )
        % row
        for row in table
    )
    message = _about_an_event(news, owner)
    return message._replace(data=message.data | {"table": table}, lines=lines)


TOPICS = [
    Topic(notifications.NIGHT_ADDED.code, _("A league has a new night"), _organisers, _about_an_event),
    Topic(notifications.TABLE_CHANGED.code, _("A league’s table changes"), _organisers, _table_changed),
    Topic(notifications.FINAL_SEEDED.code, _("A league’s final is seeded"), _organisers, _about_an_event),
]
