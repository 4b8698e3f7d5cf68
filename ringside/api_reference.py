"""drf-spectacular's settings: how the API's reference is introduced, grouped and named."""

from typing import Any

_INTRODUCTION = """
Public things can be read without an account. To act, send `Authorization: Token …` with a token from
[your account page](/account/tokens/). On this page, a request that you try is sent as whoever is logged in.

- A list has `results`, `count`, `next` and `previous`, and takes `page` and `page_size`.
- A refusal has a stable `code`, a `detail` for people and the `fields` at fault, and has changed nothing.
- A field named for a thing holds its id, and one named for an account holds its username.
- A field that a request does not know is refused.
- A token that is limited to scopes acts for you only where an operation names one of them.

To play, `POST bouts/`. Then read `bouts/ID/` until it has a `prompt`, and answer that at `bouts/ID/actions/`,
until the bout is `finished`. `prompt.default` is always a legal action. `bouts/ID/stream/` sends each change
as it happens, so that you need not ask again.
"""
# In the order shown: the first words of the paths in each group, and what it is for.
_GROUPS = {
    "Bouts": ("bouts queue", "Open a table, play and watch, in any game."),
    "Solo play": ("lesson campaign daily", "The lesson, the campaign and the daily bout."),
    "Standing": ("leaderboard belts players", "Ratings, belts and players."),
    "Rules": ("rules", "Each game's rules and components."),
    "Decks": ("decks", "Build, check, publish and print."),
    "Lab": ("lab-runs", "Try a deck in thousands of bouts between bots."),
    "Tournaments": ("tournaments", "Enter, follow and organise events."),
    "Leagues": ("leagues", "A series of events with one roster, a table and a final."),
    "Cards": ("cards", "Every published card, and the proof behind a real person's."),
    "Collecting": ("packs copies binders wants", "Open packs, and keep numbered copies in a binder."),
    "Fighters": ("fighters rises", "Verified records, comparisons, and whose card has risen."),
    "Following": ("feed following", "The results, bills and upgrades of those whom the caller follows."),
    "Trades": ("trades print-runs printed-codes", "Swap and give copies, and hand them out on paper."),
    "Profiles": ("profiles claims guardian-consents", "Register or claim yourself, and consent to a card."),
    "Careers": (
        "record-entries titles blocks crew-roles cornerings evidence",
        "Submit real bouts, titles and corner work for review.",
    ),
    "Shows": ("shows show-sheets promoters", "Real fight nights, their bills and their results."),
    "Gyms and promoters": ("organisations memberships consents", "Rosters, consent and printing."),
    "Imports": ("imports", "Bring in a career or a table of results from a file."),
    "Review": ("review audit-log", "Decide what was submitted. For reviewers."),
    "Moderation": (
        "reports measures",
        "Report what should not be here. Moderators rename, hide and suspend.",
    ),
    "Account": ("me notifications", "The caller's own."),
    "Webhooks": ("webhooks", "Have news posted to a program of your own, or to Discord."),
    "Administration": ("accounts site-pages", "Roles, password resets, suspension and the site's own pages."),
}
# Where a made-up value for every field would be refused, and hide how little is needed.
EXAMPLES = {
    "NewBoutRequest": {"game": "trading", "deck": "boxing", "bots": ["novice"]},
    "ChoiceRequest": {"prompt": "r1-e1", "action": {"attack": "basic-strike", "defence": "basic-guard-high"}},
    "JoinQueueRequest": {"game": "trading"},
    "TakeSeatRequest": {"deck": "kickboxing"},
    "NewTradeRequest": {"to": "rival", "give": [1], "take": [61]},
    "OpenPackRequest": {"cause": "starting"},
    "NewLeagueRequest": {"name": "Thursday League", "best_nights": 6},
    "NewLabRunRequest": {"deck": 1},
    "NewDeckRequest": {"name": "My first deck", "starter": "muay_thai"},
    "DeckCheckRequest": {"list": "3 Jab\n2 Pad Work"},
    "NewReportRequest": {"kind": "player", "subject": "rival", "reason": "The name is a slur."},
    "TokenRequest": {"name": "Scoreboard", "scopes": ["read"]},
    "NewTournamentRequest": {"name": "Friday Open", "mode": "table", "format": "swiss"},
    "NewWebhookRequest": {"url": "https://example.org/ringside", "events": ["bout.finished"]},
    "RecordEntryRequest": {"date": "2019-03-09", "result": "win", "discipline": "boxing"},
}


def add_examples(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    for name, example in EXAMPLES.items():
        result["components"]["schemas"][name]["example"] = example
    return result


def group_operations(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Sort the operations into the reference's sections by their paths, as a post-processing hook."""
    groups = {word: name for name, (words, _) in _GROUPS.items() for word in words.split()}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["tags"] = [groups.get(tag, tag) for tag in operation["tags"]]
    return result


SPECTACULAR_SETTINGS = {
    "TITLE": "Ringside API",
    "DESCRIPTION": _INTRODUCTION.strip(),
    "VERSION": "1",
    "TAGS": [{"name": name, "description": purpose} for name, (_, purpose) in _GROUPS.items()],
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "AccountRoleEnum": ["member", "reviewer", "administrator"],
        "ArtEnum": "bouts.games.fightcard.adapter.ART_CHOICES",
        "BotEnum": "bouts.services.table_requests.BOTS",
        "BoutReviewStatusEnum": "bouts.models.reviews.BoutReviewStatus.choices",
        "BoutStatusEnum": "bouts.models.table.Status.choices",
        "CardTypeEnum": "games.trading.enums.CardType.choices",
        "CopyStepEnum": "binders.models.copies.Step.choices",
        "CrewRoleEnum": "games.trading.enums.CrewRole.choices",
        "DailyOutcomeEnum": "campaign.api.serializers.OUTCOMES",
        "DeckChangeEnum": "decks.models.Cause.choices",
        "DeliveryOutcomeEnum": "webhooks.models.Outcome.choices",
        "DeliveryStatusEnum": "webhooks.models.DeliveryStatus.choices",
        "DisciplineEnum": "games.trading.enums.Discipline.choices",
        "EntryStatusEnum": "tournaments.models.EntryStatus.choices",
        "FormatEnum": "tournaments.formats.plan.Format.choices",
        "ImportStatusEnum": "registry.api.imports.STATUSES",
        "KindEnum": "registry.enums.BoutKind.choices",
        "LabAdviceCodeEnum": "decks.lab.advice.AdviceCode.choices",
        "LabStatusEnum": "decks.models.LabStatus.choices",
        "MeasureActionEnum": "moderation.models.Action.choices",
        "MembershipStatusEnum": "registry.models.rosters.Membership.Status",
        "OrganisationKindEnum": "registry.models.organisations.Organisation.Kind",
        "PackKindEnum": "binders.models.packs.PackKind.choices",
        "QueueStatusEnum": "bouts.models.queue.QueueStatus.choices",
        "RemarkKindEnum": "bouts.api.serializers.REMARK_KINDS",
        "RenamedFieldEnum": "moderation.api.measures.TEXT_FIELDS",
        "ReportStatusEnum": "moderation.models.ReportStatus.choices",
        "ReviewStatusEnum": "registry.enums.Status.choices",
        "RevisionCauseEnum": "registry.enums.Cause.choices",
        "RosterStageEnum": "registry.organisations.stages.Stage.choices",
        "RulesEnum": "games.trading.enums.RuleSet.choices",
        "ScopeEnum": "accounts.scopes.Scope.choices",
        "SetKindEnum": "binders.sets.SetKind.choices",
        "SheetKindEnum": "registry.models.shows.SheetKind.choices",
        "SheetStatusEnum": "registry.models.shows.SheetStatus.choices",
        "StoryKindEnum": "binders.following.api.STORY_KINDS",
        "SubjectKindEnum": "moderation.models.SubjectKind.choices",
        "TierEnum": "games.trading.enums.Tier.choices",
        "TournamentStatusEnum": "tournaments.models.Phase.choices",
        "TradeLapseEnum": "binders.models.trades.Lapse.choices",
        "TradeStatusEnum": "binders.models.trades.TradeStatus.choices",
        "WebhookEventEnum": "webhooks.api.EVENTS",
        "WebhookFormatEnum": "webhooks.models.Format.choices",
        "WebhookOffReasonEnum": "webhooks.models.OffReason.choices",
    },
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "bouts.api.game_schemas.add_game_shapes",
        "accounts.api.authentication.describe_scopes",
        "common.api.schema.add_refusals",
        "common.api.schema.close_bodies",
        "common.push.schema.describe_messages",
        "common.api.schema.drop_column_limits",
        "common.api.schema.drop_blank_defaults",
        "common.api.schema.offer_files_as_bytes",
        "ringside.api_reference.group_operations",
        "ringside.api_reference.add_examples",
    ],
}
