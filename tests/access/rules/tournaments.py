"""Who may use the routes of events. The owner is an entrant, and an administrator has no special rights."""

from tests.access.rule import ANYONE, MEMBERS, ORGANISER, OWNER, form, get, patch, post
from tournaments.services import actions

# Pages and the API route the same actions, so each has one line for both.
ON_EVENT = {
    "invite": ("{event_ahead}", ORGANISER, {"usernames": ["tester"]}),
    "from-roster": ("{league_night}", ORGANISER, {"members": ["{league_guest}"]}),
    "bots": ("{event_ahead}", ORGANISER, {"bot": "novice"}),
    "appoint": ("{event_ahead}", ORGANISER, {"username": "tester"}),
    "dismiss": ("{event_ahead}", ORGANISER, {"username": "deputy"}),
    "seeds": ("{event_ahead}", ORGANISER, {"order": ["{guest_ahead}"]}),
    "open-check-in": ("{event_ahead}", ORGANISER, {}),
    "check-in-all": ("{event_at_check_in}", ORGANISER, {}),
    "start": ("{event_ahead}", ORGANISER, {}),
    "pair": ("{event_drafted}", ORGANISER, {}),
    "pairings": ("{event_drafted}", ORGANISER, {"tables": [["{entrant_drafted}"], ["{guest_drafted}"]]}),
    "swap": ("{event_drafted}", ORGANISER, {"first": "{entrant_drafted}", "second": "{guest_drafted}"}),
    "seat": ("{event_with_latecomer}", ORGANISER, {"entry": "{latecomer}"}),
    "publish": ("{event_drafted}", ORGANISER, {}),
    "cut": ("{event_at_cut}", ORGANISER, {}),
    "take-back": ("{event}", ORGANISER, {"confirm": "{take_back}"}),
    "timer": ("{event}", ORGANISER, {"minutes": 5}),
    "show-lists": ("{event}", ORGANISER, {}),
    "cancel": ("{event}", ORGANISER, {}),
}
ON_ENTRY = {
    "check-in": ("{event_at_check_in}/entries/{entrant_at_check_in}", OWNER | ORGANISER, {}),
    "seed": ("{event_ahead}/entries/{entrant_ahead}", ORGANISER, {"seed": 2}),
    # Neither of these is in a match, or the page would ask before doing anything.
    "drop": ("{event_ahead}/entries/{entrant_ahead}", OWNER | ORGANISER, {}),
    "disqualify": ("{event}/entries/{loser}", ORGANISER, {}),
    "admit": ("{event_ahead}/entries/{guest_waiting}", ORGANISER, {}),
    "rename": ("{event_ahead}/entries/{guest_ahead}", ORGANISER, {"name": "Renamed"}),
    "club": ("{event_ahead}/entries/{entrant_ahead}", ORGANISER, {"club": "Otter Hall"}),
    "renew-link": ("{event_ahead}/entries/{guest_ahead}", ORGANISER, {}),
}
ON_MATCH = {
    "result": ("{event}/matches/{match}", ORGANISER, {"winner": "{entrant}"}),
    "report": ("{event}/matches/{match}", OWNER, {"winner": "{entrant}"}),
    "correct": ("{event}/matches/{decided_match}", ORGANISER, {"winner": "{loser}"}),
    "reopen": ("{event}/matches/{decided_match}", ORGANISER, {}),
}


def both_ways(routed, stated, on_pages=""):
    for name in routed:
        path, allowed, body = stated[name]
        yield post(f"/api/v1/tournaments/{path}/{name}/", allowed, body)
        # A form cannot send a list of lists. The page changes pairings by `swap`.
        if name != "pairings":
            yield post(f"/events/{path}/{on_pages}{name}/", allowed, body)


RULES = [
    # Following
    get("/events/", ANYONE),
    *(
        get(f"/events/{{event}}/{page}", ANYONE)
        for page in (
            *("", "bracket/", "matches/", "matches/{match}/", "standings/", "entries/{entrant}/"),
            *("projector/", "pairings/", "slips/", "results.json", "standings.csv"),
        )
    ),
    get("/api/v1/tournaments/", ANYONE),
    *(
        get(f"/api/v1/tournaments/{{event}}/{part}", ANYONE)
        for part in ("", "matches/", "matches/{match}/", "standings/", "export/standings/")
    ),
    get("/api/v1/tournaments/{event_ahead}/entries/", ANYONE),
    get("/api/v1/tournaments/{event_ahead}/provisional-draw/", ANYONE),
    get("/api/v1/tournaments/{event_ahead}/entries/{guest_ahead}/", ANYONE),
    get("/api/v1/tournaments/{event_ahead}/export/", ANYONE),
    # Entering. A guest's key is its own proof.
    post("/events/{event_by_invitation}/join/", OWNER),
    post("/api/v1/tournaments/{event_by_invitation}/join/", OWNER),
    post("/api/v1/tournaments/{event_ahead}/join/", MEMBERS),
    *form("/events/guest/{guest_key}/", ANYONE, {}),
    # Organising
    *form("/events/new/", MEMBERS, {"name": "New Open"}),
    *form("/events/{event}/settings/", ORGANISER, {"name": "Renamed Open"}),
    *(
        get(f"/events/{{event_ahead}}/{page}/", ORGANISER)
        for page in ("desk", "people", "links", "log", "seats")
    ),
    post("/events/{event}/copy/", ORGANISER),
    post("/api/v1/tournaments/{event}/copy/", ORGANISER),
    post("/events/{event_ahead}/guests/", ORGANISER, {"text": "Walk In"}),
    post("/api/v1/tournaments/", MEMBERS, {"name": "New Open"}),
    get("/events/{event}/stream/", ANYONE),
    get("/api/v1/tournaments/{event}/stream/", ANYONE),
    patch("/api/v1/tournaments/{event}/", ORGANISER, {"name": "Renamed Open"}),
    post("/api/v1/tournaments/{event_ahead}/guests/", ORGANISER, {"text": "Walk In"}),
    get("/api/v1/tournaments/{event}/log/", ORGANISER),
    *both_ways(actions.ON_EVENT, ON_EVENT, on_pages="desk/"),
    *both_ways(actions.ON_ENTRY, ON_ENTRY),
    *both_ways(actions.ON_MATCH, ON_MATCH),
]
