"""Works out, in one step, everything that a career earns for a Fighter card."""

from typing import NamedTuple

from games.trading.enums import Discipline, Stats, Tier
from registry.careers.career import Career
from registry.careers.signatures import SignatureBasis, signature_basis
from registry.careers.stats import StatSource, disciplines_of, stat_sources, stats_from
from registry.careers.tiers import TierBasis, fighter_basis


class Earned(NamedTuple):
    """A Fighter card's tier, stats and signature, each with the figures that account for it."""

    basis: TierBasis
    disciplines: list[Discipline]
    stat_sources: dict[str, StatSource]
    signature_basis: SignatureBasis

    @property
    def tier(self) -> Tier:
        return Tier(self.basis["tier"])

    @property
    def stats(self) -> Stats:
        return stats_from(self.stat_sources)

    @property
    def signature_id(self) -> str:
        return self.signature_basis["id"]


def earned_by(career: Career) -> Earned | None:
    """Return what the career earns, or None if it supports no tier."""
    basis = fighter_basis(career)
    if basis is None:
        return None
    disciplines = disciplines_of(career)
    sources = stat_sources(career, disciplines[0], Tier(basis["tier"]))
    return Earned(basis, disciplines, sources, signature_basis(career))
