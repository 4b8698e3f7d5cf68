"""Each of the API's filters finds the right rows of the filled site."""

import json

from tests.access.rule import ADMIN, ORGANISER, OWNER, REVIEWER, get

# Who asks, for what, which field to read, and its values.
FILTERED = [
    (ADMIN, "accounts/?role=reviewer", "username", ["reviewer"]),
    (ADMIN, "accounts/?search=OWNER@", "username", ["owner"]),
    (REVIEWER, "audit-log/?action=claim.submitted&actor=Claimant", "subject_id", ["{claim}"]),
    (REVIEWER, "review/queue/?kind=claim", "name", ["Cy Orr"]),
    (REVIEWER, "review/queue/?search=quill&held=pool", "id", ["{profile}"]),
    (REVIEWER, "review/queue/?held=mine", "id", []),
    (REVIEWER, "profiles/?identity_verified=true&search=lund", "name", ["Pia Lund"]),
    (REVIEWER, "record-entries/?search=harbour", "id", ["{verified_entry}"]),
    (OWNER, "titles/?level=regional", "id", ["{verified_title}"]),
    (OWNER, "imports/?status=ready", "id", ["{upload}"]),
    (OWNER, "imports/?status=done", "id", []),
    (OWNER, "cards/{card}/revisions/?cause=issued", "number", [1]),
    (OWNER, "decks/{draft}/versions/?cause=created", "number", [1]),
    (REVIEWER, "decks/?owner=Owner", "id", ["{published_deck}"]),
    (REVIEWER, "decks/?owner=player", "id", []),
    (OWNER, "bouts/?mine=false", "id", ["{open_table}"]),
    (OWNER, "bouts/?to_move=true&status=live", "id", ["{bout}"]),
    (OWNER, "bouts/?to_move=false&status=live", "id", []),
    (OWNER, "bouts/?failing=true", "id", []),
    (OWNER, "leaderboard/?provisional=true", "user", ["owner", "opponent"]),
    (OWNER, "binders/owner/sets/?kind=gym", "name", ["Harbour Gym"]),
    (OWNER, "binders/owner/wants/?type=training", "card", ["pad-work"]),
    (OWNER, "binders/owner/wants/?type=gear", "card", []),
    (OWNER, "packs/?kind=starting", "cause", ["starting"]),
    (OWNER, "packs/?kind=earned", "cause", []),
    (OWNER, "feed/?kind=result", "fighter_name", ["Noor Vale"]),
    (OWNER, "feed/?kind=rise", "fighter_name", []),
    (OWNER, "following/fighters/?search=VALE", "name", ["Noor Vale"]),
    (OWNER, "following/fighters/?search=quill", "name", []),
    (OWNER, "following/gyms/?search=hill", "name", ["Hilltop Gym"]),
    (OWNER, "following/gyms/?search=harbour", "name", []),
    (OWNER, "webhooks/?active=false", "id", ["{stopped_webhook}"]),
    (OWNER, "webhooks/{webhook}/deliveries/?status=dropped", "id", ["{delivery}"]),
    (OWNER, "webhooks/{webhook}/deliveries/?status=failed", "id", []),
    (OWNER, "daily/{today}/results/?top=1", "user", ["owner"]),
    (ORGANISER, "tournaments/?mine=false", "id", []),
    (OWNER, "tournaments/{event_ahead}/entries/?status=waiting", "id", ["{guest_waiting}"]),
    (OWNER, "tournaments/{event_ahead}/entries/?search=p1", "id", ["{guest_ahead}"]),
    (OWNER, "tournaments/{event}/matches/?mine=true", "id", ["{match}"]),
    (OWNER, "tournaments/{event}/matches/?mine=false", "id", ["{decided_match}"]),
    (OWNER, "tournaments/{event}/standings/?entry={entrant}", "name", ["owner"]),
    (OWNER, "tournaments/?league={league}&status=sign_up", "id", ["{league_night}"]),
    (OWNER, "leagues/?mine=true", "id", ["{league}"]),
    (OWNER, "leagues/?search=winter", "id", []),
    (OWNER, "leagues/{league}/table/?member={league_guest}", "name", ["P1"]),
    (OWNER, "leagues/{league}/roster/?search=p1", "id", ["{league_guest}"]),
    (ORGANISER, "tournaments/{event}/log/?actor=Owner", "action", ["event.joined"]),
]


def test_each_filter_finds_just_what_it_names(walker):
    def found(who, path, field):
        rows = json.loads(walker.send(get(f"/api/v1/{path}", who), who).text)["results"]
        return [str(row[field]) for row in rows]

    assert {path: found(who, path, field) for who, path, field, _ in FILTERED} == {
        path: list(map(str, walker.fill(values))) for _, path, _, values in FILTERED
    }
