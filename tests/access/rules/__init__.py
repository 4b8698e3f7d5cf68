"""Who may do what, one area to a file."""

from tests.access.rule import ADMIN, MANAGER, NOBODY, ORGANISER, OWNER, PROMOTER, STAFF
from tests.access.rules import (
    accounts,
    admin,
    binders,
    bouts,
    campaign,
    decks,
    following,
    guardians,
    moderation,
    organisations,
    registry,
    shows,
    tournaments,
)

RULES = [
    *accounts.RULES,
    *registry.RULES,
    *following.RULES,
    *guardians.RULES,
    *organisations.RULES,
    *shows.RULES,
    *admin.RULES,
    *decks.RULES,
    *bouts.RULES,
    *campaign.RULES,
    *tournaments.RULES,
    *binders.RULES,
    *moderation.RULES,
]

# Text of `FilledSite` that no reply at all may show to anyone else.
SECRETS = {
    "owner@example.org": OWNER | ADMIN,
    "A word in your ear": OWNER,
    "1983-07-19": OWNER | STAFF,
    "example.org/licence": OWNER | STAFF,
    "Unverified Opponent": OWNER | STAFF,
    "Ask coach Tamsin": OWNER | STAFF,
    "gail@example.org": OWNER | STAFF,
    "1994-02-11": MANAGER | STAFF,
    "Ring the federation": MANAGER | STAFF,
    "Sheet Only": MANAGER,
    "{own_key}": NOBODY,
    "{roster_code}": MANAGER,
    "example.org/scoresheet": PROMOTER | STAFF,
    "Unapproved Winner": PROMOTER | STAFF,
    "Drafted Winner": PROMOTER,
    "my-old-bouts": OWNER,
    "witness@example.org": STAFF,
    "Tales of abuse": STAFF,
    "Unreviewed Nickname": OWNER | STAFF,
    "Secret Plan": OWNER,
    "{invite}": OWNER,
    "{guest_key}": ORGANISER,
    "{seed}": NOBODY,
    "{daily_seed}": NOBODY,
}
