"""What an account's export says of leagues, and what its deletion does to them."""

from typing import Any

from django.db.models import Q

from accounts.models import User
from common import audit
from tournaments.leagues.season import Season
from tournaments.models import LeagueMember


def leagues_of(user: User) -> dict[str, Any]:
    """Return the account's own line in each league's table, and the leagues that it runs."""
    played = []
    for member in user.league_places.select_related("league", "user"):
        shown = Season(member.league).row_of(member.merged_into_id or member.pk)
        played.append(
            {
                "league": {"id": member.league_id, "name": member.league.name},
                "name": member.name,
                "club": member.club,
                "place": shown and shown.row.place,
                "points": shown and shown.row.points,
            }
        )
    return {"leagues": played, "leagues_run": list(user.leagues_run.values("id", "name", "description"))}


def leave_leagues(user: User) -> None:
    """Leave a deleted account's results in their tables with no name, and hand on the leagues that it ran."""
    # A merge would go on saying whose results they were.
    LeagueMember.objects.filter(Q(user=user) | Q(merged_into__user=user)).update(merged_into=None)
    user.league_places.update(key="", club="")
    for league in user.leagues_run.order_by("pk").select_for_update(no_key=True, of=["self"]):
        league.organisers.remove(user)
        if league.owner_id == user.pk and (heir := league.organisers.order_by("pk").first()):
            league.owner = heir
            league.save(update_fields=["owner"])
        audit.record(user, "league.dismissed", league, user=user.pk)
