"""What a recording asks of the site. A name in braces is one of the ids of `FilledSite`."""

# For each account, the lists in the API that it reads, and what it reads of everything in them.
LISTS = {
    "owner": {
        "fighters": ["", "record/"],
        "decks": ["", "versions/"],
        "bouts": ["", "events/"],
        "tournaments": ["", "entries/", "matches/", "standings/"],
        **{name: [""] for name in ("profiles", "imports", "organisations", "shows")},
        **{name: [""] for name in ("copies", "trades", "print-runs")},
        "webhooks": ["", "secret/", "deliveries/"],
        **dict.fromkeys(["record-entries", "titles", "blocks", "crew-roles", "cornerings", "claims"], ()),
        **dict.fromkeys(["notifications", "belts", "memberships", "packs", "me/blocked"], ()),
        **dict.fromkeys(["following/fighters", "following/gyms"], ()),
    },
    "organiser": {"leagues": ["", "table/", "roster/"]},
    "manager": {"organisations": [""]},
    "promoter": {"show-sheets": [""]},
    "child": {"guardian-consents": [""], "profiles": [""]},
    "tester": {"lab-runs": ()},
    "reviewer": {"reports": (), "measures": ()},
}
OTHER_ROUTES = {
    "owner": [
        *("me/", "me/language/", "me/mail/", "players/owner/", "cards/{card}/revisions/", "site-pages/"),
        *("binders/owner/", "binders/owner/wants/", "campaign/", "daily/{today}/results/"),
    ],
    "manager": ["organisations/{gym}/roster/"],
}
# These are worked out afresh from what the routes above show, or by rules that a release may change.
NOT_RECORDED = {
    *("accounts/", "audit-log/", "cards/", "daily/", "feed/", "feed/upcoming/", "leaderboard/", "lesson/"),
    *("me/export/", "me/stream/", "me/tokens/", "memberships/matches/", "packs/odds/", "profiles/claimable/"),
    *("queue/", "review/doubles/", "review/organisations/", "review/queue/", "rises/", "trades/suggestions/"),
}
# What `owner` has left undone, and must still be able to do by posting there.
UNFINISHED = ["packs/open/", "trades/{received_trade}/accept/", "campaign/fight/"]
# The addresses that people print, post or keep.
LINKS = [
    "/fighters/{profile}/",
    "/cards/{card}/",
    "/decks/{published_deck}/",
    "/bouts/{finished_bout}/",
    "/bouts/{finished_bout}/replay/",
    "/players/owner/",
    "/events/{event}/",
    "/events/{event}/standings/",
    "/events/guest/{guest_key}/",
    "/leagues/{league}/",
    "/events/guest/{league_key}/",
    "/organisations/{gym}/",
    "/consent/{own_key}/",
    "/binders/owner/",
    "/shows/{show}/",
    "/copies/{own_copy}/",
    "/claim/{printed_code}/",
    "/daily/{today}/",
    "/guardian/consent/{guardian_key}/",
    "/account/mail/stop/{stop_key}/",
    "/embed/cards/{card}/",
    "/embed/events/{event}/standings/",
    "/embed/leagues/{league}/standings/",
    "/embed/bouts/{finished_bout}/",
]
