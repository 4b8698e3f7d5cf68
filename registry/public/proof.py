"""Gathers what a card's proof page shows: how its tier and stats were earned, and its revisions."""

from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.text import listed
from games.trading import cards as engine
from games.trading.engine.rule_sets import banned_reason
from games.trading.enums import STAT_LABELS, CrewRole, Discipline, RuleSet, Tier
from games.trading.text.card_text import signature_text
from registry.careers.stats import StatLine
from registry.models import CardRevision, Profile
from registry.public.records import VerifiedRecord, verified_record


@dataclass(frozen=True, slots=True)
class SignatureProof:
    """A card's signature: what it does, and what in the record earned it."""

    id: str
    name: str
    text: str
    why: str


@dataclass(frozen=True, slots=True)
class CardProof:
    """The rule, the stats, the signature and the verified record that account for a person's card."""

    tier: str
    rule: str
    earned_by: str
    """The title or the fighter cornered that the rule points to, if either."""
    stats: list[StatLine]
    signature: SignatureProof | None
    record: VerifiedRecord


@dataclass(frozen=True, slots=True)
class RevisionWithChanges:
    """A revision, with what it changed."""

    revision: CardRevision
    changes: list[str]


def proof_of(profile: Profile, revision: CardRevision) -> CardProof:
    record, basis = verified_record(profile), revision.basis
    named = [
        *(str(title) for title in record.titles if title.pk == basis.get("title_id")),
        *(fighter.name for fighter in record.cornered if fighter.pk == basis.get("fighter_id")),
    ]
    earned_by, signature = next(iter(named), ""), signature_proof(revision)
    return CardProof(revision.tier, revision.tier_rule, earned_by, revision.stat_lines, signature, record)


def signature_proof(revision: CardRevision | None) -> SignatureProof | None:
    if revision is None or (signature := revision.signature) is None:
        return None
    return SignatureProof(
        signature.id, signature.shown_name, signature_text(signature), revision.signature_rule
    )


def history_of(card_id: str) -> list[RevisionWithChanges]:
    """Return a card's revisions, newest first, each with what it changed."""
    revisions = list(CardRevision.objects.filter(card=card_id).order_by("-number"))
    return [
        RevisionWithChanges(now, _changes(before, now) if before else [])
        for now, before in zip_longest(revisions, revisions[1:])
    ]


def bans(card: engine.Card) -> dict[RuleSet, str]:
    """Return the rule sets under which a card cannot be played or does nothing, each with the reason."""
    return {rules: reason for rules in RuleSet if (reason := banned_reason(card, rules))}


def _changes(before: CardRevision, now: CardRevision) -> list[str]:
    old, new = _summary(before), _summary(now)
    words = _("%(what)s from %(old)s to %(new)s")
    return [
        words % {"what": name, "old": old[name], "new": value}
        for name, value in new.items()
        if value != old[name]
    ]


def _summary(revision: CardRevision) -> dict[str, object]:
    tier = {_("Tier"): Tier(revision.tier).label}
    if revision.role:
        return {**tier, _("Role"): CrewRole(revision.role).label}
    return {
        **tier,
        _("Record"): revision.record,
        _("Disciplines"): listed(Discipline(name).label for name in revision.disciplines),
        **dict(zip(map(str, STAT_LABELS.values()), revision.stats, strict=True)),
        _("Signature"): revision.signature.shown_name
        if revision.signature
        else pgettext("no signature", "none"),
    }
