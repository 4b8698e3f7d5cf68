"""Turns a lab run's figures into a few things to try next."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext as _

from decks.lab.results import CardResult, LabResults
from decks.lab.runs import MOST_BOUTS
from games.trading.decks.playtest import CardVerdict
from games.trading.decks.rules import STANDARD


class AdviceCode(TextChoices):
    FINISH_THE_RUN = "finish_the_run"
    REMOVE_CARD = "remove_card"
    ADD_A_COPY = "add_a_copy"
    SWAP_LEAST_PLAYED = "swap_least_played"
    WEAKEST_PAIRING = "weakest_pairing"
    COMMONEST_LOSS = "commonest_loss"
    MORE_BOUTS = "more_bouts"


@dataclass(frozen=True)
class Advice:
    code: AdviceCode
    text: str
    card: str | None = None


def advice_for(results: LabResults) -> list[Advice]:
    """Return what to try, the surest first. For a run that missed opponents, that is only to finish it."""
    if results.pairings_played < results.pairings:
        text = _(
            "Run the deck again and let it finish. It has not met every opponent, so change nothing yet."
        )
        return [Advice(AdviceCode.FINISH_THE_RUN, text)]
    advice = [*_about_cards(results.cards), *_about_pairings(results), *_about_losses(results)]
    unclear = any(line.worth.verdict is CardVerdict.UNCLEAR for line in results.cards)
    if unclear and results.win_rate.bouts < MOST_BOUTS / 2:
        text = _("Run %(bouts)s bouts to tell apart the cards that show no clear effect.")
        advice.append(Advice(AdviceCode.MORE_BOUTS, text % {"bouts": f"{MOST_BOUTS:,}"}))
    return advice


def _about_cards(cards: list[CardResult]) -> Iterator[Advice]:
    def about(line: CardResult, code: AdviceCode, text: str) -> Advice:
        figures = {"card": line.name, "played": round(100 * line.worth.played_when_drawn)}
        return Advice(code, text % figures, line.worth.id)

    for line in cards:
        if line.worth.verdict is CardVerdict.HOLDS_IT_BACK:
            text = _("Take out %(card)s. The deck wins less often when it starts in the hand.")
            yield about(line, AdviceCode.REMOVE_CARD, text)
        elif line.worth.verdict is CardVerdict.SELDOM_PLAYED:
            text = _(
                "Take out %(card)s. It was played in only %(played)s%% of the bouts in which it was drawn."
            )
            yield about(line, AdviceCode.REMOVE_CARD, text)
        elif line.worth.verdict is CardVerdict.EARNS_ITS_PLACE and line.count != STANDARD.copies:
            text = _("Add a copy of %(card)s. The deck wins more often when it starts in the hand.")
            yield about(line, AdviceCode.ADD_A_COPY, text)
    unclear = [line for line in cards if line.worth.verdict is CardVerdict.UNCLEAR]
    has_weak_card = any(
        line.worth.verdict in (CardVerdict.HOLDS_IT_BACK, CardVerdict.SELDOM_PLAYED) for line in cards
    )
    if unclear and not has_weak_card:
        text = _(
            "Try another card in place of %(card)s. It is the least played, in %(played)s%% of the bouts "
            "in which it was drawn."
        )
        yield about(
            min(unclear, key=lambda line: line.worth.played_when_drawn), AdviceCode.SWAP_LEAST_PLAYED, text
        )


def _about_pairings(results: LabResults) -> Iterator[Advice]:
    pairings = ((part.rules, opponent) for part in results.rule_sets for opponent in part.opponents)
    rules, worst = min(pairings, key=lambda pairing: pairing[1].win_rate.rate)
    if worst.win_rate.high < results.win_rate.rate:
        text = _(
            "Prepare for %(opponent)s under %(rules)s rules, where the deck wins only %(rate)s%%. "
            "See which zones that deck attacks, and add guards for them."
        )
        figures = {"opponent": worst.name, "rules": rules.label, "rate": round(100 * worst.win_rate.rate)}
        yield Advice(AdviceCode.WEAKEST_PAIRING, text % figures)


def _about_losses(results: LabResults) -> Iterator[Advice]:
    remedies = {
        ("ko", "tko_knockdowns"): _(
            "%(share)s%% of its losses came by knockout or knockdowns. Try more guards and counters, or "
            "fewer strikes that leave you open."
        ),
        ("tko_doctor",): _(
            "%(share)s%% of its losses came from cuts. Try a Cutman, and guards for the head."
        ),
        ("submission",): _(
            "%(share)s%% of its losses came by submission. Try defences against takedowns and submissions."
        ),
        ("unanimous_decision", "split_decision", "majority_decision"): _(
            "%(share)s%% of its losses came on the judges' cards. Try harder attacks, at more zones, "
            "so that fewer meet a guard and you can hit every opening."
        ),
    }
    lost = {ways: sum(each.lost for each in results.endings if each.ending in ways) for ways in remedies}
    commonest = max(lost, key=lambda ways: lost[ways])
    if lost[commonest]:
        share = round(100 * lost[commonest] / results.win_rate.losses)
        yield Advice(AdviceCode.COMMONEST_LOSS, remedies[commonest] % {"share": share})
