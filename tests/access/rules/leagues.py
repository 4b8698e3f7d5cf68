"""Who may use the routes of leagues. The owner is on the roster, and administrators have no special say."""

from tests.access.rule import ANYONE, MEMBERS, ORGANISER, delete, form, get, patch, post
from tournaments.leagues import actions

ON_LEAGUE = {
    "appoint": {"username": "tester"},
    "dismiss": {"username": "deputy"},
    "remove-night": {"tournament": "{league_night}"},
}
ON_MEMBER = {
    "merge": ("{league_stray}", {"into": "{league_guest}"}),
    "separate": ("{league_double}", {}),
    "rename": ("{league_guest}", {"name": "Renamed"}),
    "renew-link": ("{league_guest}", {}),
    "remove": ("{league_stray}", {}),
}
PAGES, API = "/leagues/{league}/", "/api/v1/leagues/{league}/"

RULES = [
    # Following
    get("/leagues/", ANYONE),
    *(get(PAGES + page, ANYONE) for page in ("", "table.csv", "roster/", "roster/{league_guest}/")),
    get("/api/v1/leagues/", ANYONE),
    *(get(API + part, ANYONE) for part in ("", "table/", "roster/", "export/table/")),
    # Organising
    *form("/leagues/new/", MEMBERS, {"name": "New League"}),
    *form(PAGES + "settings/", ORGANISER, {"name": "Renamed League"}),
    *form(PAGES + "final/", ORGANISER, {"members": ["{league_owner}", "{league_guest}"]}),
    get(PAGES + "links/", ORGANISER),
    post(PAGES + "nights/", ORGANISER),
    post(PAGES + "delete/", ORGANISER),
    post("/api/v1/leagues/", MEMBERS, {"name": "New League"}),
    patch(API, ORGANISER, {"name": "Renamed League"}),
    delete(API, ORGANISER),
    post(API + "nights/", ORGANISER),
    post(API + "final/", ORGANISER),
    *(
        post(f"{start}{name}/", ORGANISER, ON_LEAGUE[name])
        for name in actions.ON_LEAGUE
        for start in (PAGES + "settings/", API)
    ),
    *(
        post(f"{start}roster/{ON_MEMBER[name][0]}/{name}/", ORGANISER, ON_MEMBER[name][1])
        for name in actions.ON_MEMBER
        for start in (PAGES, API)
    ),
]
