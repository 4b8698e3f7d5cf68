"""The rules of the trading game in words. Every number in them is taken from the engine."""

from dataclasses import asdict, replace

from games.rulebook import Topic
from games.trading.decks.rules import FIGHT_CARDS, MOST_CORNERS, MOST_GEAR, MOST_HEAD_TRAINERS, STANDARD
from games.trading.engine.tuning import Tuning
from games.trading.text import reference_tables as look_up
from games.translation import gettext as _
from games.translation import gettext_noop

CREDIT = gettext_noop(
    "This is an unofficial implementation of Martial Arts Trading Cards. The formulas, and every card "
    "that is not a real person, are Ringside's own."
)


def _numbers(tuning: Tuning) -> dict[str, int]:
    """Return every number that the rules state, by the name of its place in their sentences."""
    return asdict(tuning) | {
        "lowest_stat": look_up.STATS[0],
        "highest_stat": look_up.STATS[-1],
        "fight_cards": FIGHT_CARDS,
        "most_corners": MOST_CORNERS,
        "most_head_trainers": MOST_HEAD_TRAINERS,
        "most_gear": MOST_GEAR,
        "purse": STANDARD.purse,
        "copies": STANDARD.copies or 0,
        "cut_under_lethwei": tuning.cut_chance + tuning.lethwei_cut_chance,
    }


def rulebook(tuning: Tuning) -> list[Topic]:
    before = (_fighter, _deck, _bout)
    during = (_exchange, _hit_test, _openings, _damage, _position, _corner)
    topics = [part(tuning) for part in (*before, *during, _judging, _endings, _rule_sets)]
    numbers = _numbers(tuning)
    return [replace(topic, points=[point % numbers for point in topic.points]) for topic in topics]


def _fighter(tuning: Tuning) -> Topic:
    points = [
        _(
            "A Fighter has six stats, each from %(lowest_stat)s to %(highest_stat)s, worked out from a "
            "verified record and its discipline."
        ),
        _(
            "Power adds damage to strikes, and Speed decides who acts first. Your Technique against their "
            "Defence decides how well an attack lands."
        ),
        _("Stamina gives Gas for each round. Heart sets Condition, and recovery in the corner."),
        _("A real fighter's record also earns a signature: a small ability, printed on the card."),
        _(
            "The tier is earned by the real career, and rises with it. It adds little to the stats, so a "
            "Prospect can beat a World Champion with better play."
        ),
    ]
    return Topic("fighter", _("Your fighter"), points)


def _deck(tuning: Tuning) -> Topic:
    points = [
        _("Take 1 Fighter and exactly %(fight_cards)s fight cards, which are Techniques and Training."),
        _(
            "Add up to %(most_corners)s Corner cards (at most %(most_head_trainers)s Head Trainer) and up "
            "to %(most_gear)s Gear cards, none of them twice."
        ),
        _("Everything must fit a Purse of %(purse)s, so a dearer Fighter means cheaper cards."),
        _("A house rule allows at most %(copies)s copies of a fight card."),
        _("A Technique outside your Fighter's disciplines costs %(off_discipline_gas)s extra Gas a time."),
    ]
    return Topic("deck", _("Build a deck"), points, [look_up.purse_table()])


def _bout(tuning: Tuning) -> Topic:
    points = [
        _(
            "A bout has %(rounds)s rounds, or %(title_rounds)s for a title, and a round has %(exchanges)s "
            "exchanges."
        ),
        _(
            "Four Event cards apply to both sides: a venue, which sets the rules, a crowd, a referee and a "
            "judging condition. Read them, and your opponent's Gear: they change which attacks pay."
        ),
        _("Condition is your health. It starts at %(base_condition)s + %(condition_per_heart)s × Heart."),
        _("Gas pays for cards. It refills to %(base_gas)s + Stamina each round, and must last all of it."),
        _(
            "You hold %(hand)s cards, and draw back up after each exchange. When the pile runs out, shuffle "
            "the discards. Used Training leaves the bout."
        ),
    ]
    return Topic("bout", _("The bout"), points, [look_up.stats_table(tuning)])


def _exchange(tuning: Tuning) -> Topic:
    points = [
        _(
            "In secret, choose up to one attack, up to one defence or counter, and any Training that your "
            "Gas can pay for. You may also discard one card."
        ),
        _("Reveal together. Training applies first."),
        _("The higher Speed attacks first. On a tie the cheaper attack does, and then a coin decides."),
        _(
            "If the first attack is clean, the second loses %(beaten_per_speed)s accuracy for each point of "
            "Speed between you. A knockdown or a finish cancels it."
        ),
        _(
            "An attack aims at the head, body or legs, or is grappling. A defence helps only if it covers "
            "that zone, so read your opponent."
        ),
    ]
    return Topic("exchange", _("An exchange"), points, [look_up.basics_table()])


def _hit_test(tuning: Tuning) -> Topic:
    roll = _(
        "Roll 1 to 100. Add the card's accuracy and (your Technique − their Defence). Take off their guard "
        "if it covers the zone."
    )
    if tuning.accuracy_per_point != 1:
        roll = _(
            "Roll 1 to 100. Add the card's accuracy and %(accuracy_per_point)s × (your Technique − their "
            "Defence). Take off their guard if it covers the zone."
        )
    points = [
        roll,
        _(
            "Over %(clean_over)s is clean. Over %(partial_over)s is partial, for half damage rounded down. "
            "Anything else misses."
        ),
        _("So an unguarded attack usually lands clean, and a guarded one seldom does."),
        _("When an attack that a counter covers misses, the counter hits back clean, with no roll."),
    ]
    return Topic("hit", _("The hit test"), points, [look_up.hit_table(tuning)])


def _openings(tuning: Tuning) -> Topic:
    points = [
        _(
            "A heavy strike leaves you open at the zone that it aimed at, whether or not it lands. Its card "
            "says so. Leave it face up as a marker."
        ),
        _(
            "In the next exchange, a hit on that zone does %(opening_percent)s%% more damage to you, "
            "rounded down. Then the opening closes, as it does at the bell."
        ),
        _("You may still guard an opening. Will they go for it, or where you are not looking?"),
    ]
    return Topic("openings", _("Openings"), points)


def _damage(tuning: Tuning) -> Topic:
    points = [
        _(
            "Each point of Power above or below %(average_power)s changes a strike's damage by "
            "%(power_percent)s%%."
        ),
        _(
            "A clean strike of %(base_knockdown)s + their Heart to the head knocks down. The body takes "
            "%(body_knockdown)s more and the legs %(legs_knockdown)s more; each knockdown already taken "
            "this round makes it %(shaken_knockdown)s less. Nobody is knocked down on the ground."
        ),
        _(
            "A clean attack to the head cuts on a second roll of %(cut_chance)s or less, or "
            "%(cut_under_lethwei)s under Lethwei rules."
        ),
        _("A clean body shot drains 1 Gas for each full %(damage_per_gas_drained)s damage."),
        _("A clean leg shot costs them 1 Speed for the bout, up to %(most_slowed)s."),
    ]
    return Topic("damage", _("Where it hurts"), points)


def _position(tuning: Tuning) -> Topic:
    points = [
        _(
            "Every round starts standing, and so does the exchange after a knockdown. Cards take the bout "
            "to the clinch or the ground; one that names no position is played standing."
        ),
        _(
            "Both attacks are made from where they were chosen. If both sides would change the position, a "
            "defence beats an attack, and of two attacks the higher total wins, or on a tie the first."
        ),
        _(
            "The fighter on top gets +%(top_accuracy)s accuracy, and scores 1 control for each exchange "
            "that ends there."
        ),
        _(
            "A clean submission on the ground wins if it leaves the opponent worn: at %(worn_percent)s%% of "
            "full Condition or less. Any attempt scores 1 control."
        ),
    ]
    return Topic("position", _("Clinch and ground"), points)


def _corner(tuning: Tuning) -> Topic:
    points = [
        _("Between rounds, recover %(base_recovery)s + Heart Condition."),
        _(
            "Use any of your Corner cards, each once. You start the next round short of the Gas that they "
            "cost, so look at your hand and your Condition first."
        ),
        _("Swap up to %(swaps)s cards from your hand."),
        _("Then the doctor stops a fighter with %(cut_limit)s cuts. If both are stopped, the judges decide."),
    ]
    return Topic("corner", _("The Corner Phase"), points)


def _judging(tuning: Tuning) -> Topic:
    points = [
        _(
            "Three judges watch for different things. Each gives the round 10–9 to the fighter with more of "
            "their points. If those are level, damage decides, and then all three judges' points together. "
            "A dead even round is 10–10."
        ),
        _(
            "More knockdowns wins the round with every judge, and each net knockdown widens it by "
            "%(knockdown_points)s. With none, a lead of %(domination_damage)s damage widens it by 1. Nobody "
            "scores below %(lowest_score)s."
        ),
        _(
            "Each judge's total is one vote. Three votes is a unanimous decision, two against one is split, "
            "and two with a level card is a majority. Anything else is a draw."
        ),
    ]
    return Topic("judging", _("The judges"), points, [look_up.judges_table(tuning)])


def _endings(tuning: Tuning) -> Topic:
    points = [
        _("Knockout: their Condition reaches 0."),
        _(
            "TKO: %(knockdown_limit)s knockdowns in one round, the doctor stops it, or they throw in the "
            "towel."
        ),
        _("Submission: under MMA rules only."),
        _(
            "Decision: on the scorecards, which stay hidden until the end. A champion keeps the belt on a "
            "draw."
        ),
    ]
    return Topic("endings", _("Ways to win"), points)


def _rule_sets(tuning: Tuning) -> Topic:
    points = [
        _(
            "A banned Technique does not make a deck illegal. It cannot be played in that bout, and may be "
            "discarded or swapped freely."
        ),
        _(
            "Where throws or sweeps are allowed and ground fighting is not, both fighters get straight back "
            "up."
        ),
    ]
    return Topic("rules", _("Rule sets"), points, [look_up.rule_sets_table()])
