"""The rules of the trading game in words. Every number in them is taken from the engine."""

from games.rulebook import Topic
from games.trading.decks.rules import FIGHT_CARDS, MOST_CORNERS, MOST_GEAR, MOST_HEAD_TRAINERS, STANDARD
from games.trading.engine.tuning import Tuning
from games.trading.text import reference_tables as look_up

CREDIT = (
    "This is an unofficial implementation of Martial Arts Trading Cards. The formulas, and every card that "
    "is not a real person, are Ringside's own."
)


def rulebook(tuning: Tuning) -> list[Topic]:
    before = (_fighter, _deck, _bout)
    during = (_exchange, _hit_test, _openings, _damage, _position, _corner)
    return [part(tuning) for part in (*before, *during, _judging, _endings, _rule_sets)]


def _fighter(tuning: Tuning) -> Topic:
    points = [
        f"A Fighter has six stats, each from {look_up.STATS[0]} to {look_up.STATS[-1]}, worked out from a "
        "verified record and its discipline.",
        "Power adds damage to strikes, and Speed decides who acts first. Your Technique against their "
        "Defence decides how well an attack lands.",
        "Stamina gives Gas for each round. Heart sets Condition, and recovery in the corner.",
        "A real fighter's record also earns a signature: a small ability, printed on the card.",
        "The tier is earned by the real career, and rises with it. It adds little to the stats, so a "
        "Prospect can beat a World Champion with better play.",
    ]
    return Topic("fighter", "Your fighter", points)


def _deck(tuning: Tuning) -> Topic:
    points = [
        f"Take 1 Fighter and exactly {FIGHT_CARDS} fight cards, which are Techniques and Training.",
        f"Add up to {MOST_CORNERS} Corner cards (at most {MOST_HEAD_TRAINERS} Head Trainer) and up to "
        f"{MOST_GEAR} Gear cards, none of them twice.",
        f"Everything must fit a Purse of {STANDARD.purse}, so a dearer Fighter means cheaper cards.",
        f"A house rule allows at most {STANDARD.copies} copies of a fight card.",
        f"A Technique outside your Fighter's disciplines costs {tuning.off_discipline_gas} extra Gas a time.",
    ]
    return Topic("deck", "Build a deck", points, [look_up.purse_table()])


def _bout(tuning: Tuning) -> Topic:
    points = [
        f"A bout has {tuning.rounds} rounds, or {tuning.title_rounds} for a title, and a round has "
        f"{tuning.exchanges} exchanges.",
        "Four Event cards apply to both sides: a venue, which sets the rules, a crowd, a referee and a "
        "judging condition. Read them, and your opponent's Gear: they change which attacks pay.",
        f"Condition is your health. It starts at {tuning.base_condition} + "
        f"{tuning.condition_per_heart} × Heart.",
        f"Gas pays for cards. It refills to {tuning.base_gas} + Stamina each round, and must last all of it.",
        f"You hold {tuning.hand} cards, and draw back up after each exchange. When the pile runs out, "
        "shuffle the discards. Used Training leaves the bout.",
    ]
    return Topic("bout", "The bout", points, [look_up.stats_table(tuning)])


def _exchange(tuning: Tuning) -> Topic:
    points = [
        "In secret, choose up to one attack, up to one defence or counter, and any Training that your Gas "
        "can pay for. You may also discard one card.",
        "Reveal together. Training applies first.",
        "The higher Speed attacks first. On a tie the cheaper attack does, and then a coin decides.",
        f"If the first attack is clean, the second loses {tuning.beaten_per_speed} accuracy for each point "
        "of Speed between you. A knockdown or a finish cancels it.",
        "An attack aims at the head, body or legs, or is grappling. A defence helps only if it covers that "
        "zone, so read your opponent.",
    ]
    return Topic("exchange", "An exchange", points, [look_up.basics_table()])


def _hit_test(tuning: Tuning) -> Topic:
    skill = "(your Technique − their Defence)"
    if tuning.accuracy_per_point != 1:
        skill = f"{tuning.accuracy_per_point} × {skill}"
    points = [
        f"Roll 1 to 100. Add the card's accuracy and {skill}. Take off their guard if it covers the zone.",
        f"Over {tuning.clean_over} is clean. Over {tuning.partial_over} is partial, for half damage rounded "
        "down. Anything else misses.",
        "So an unguarded attack usually lands clean, and a guarded one seldom does.",
        "When an attack that a counter covers misses, the counter hits back clean, with no roll.",
    ]
    return Topic("hit", "The hit test", points, [look_up.hit_table(tuning)])


def _openings(tuning: Tuning) -> Topic:
    points = [
        "A heavy strike leaves you open at the zone that it aimed at, whether or not it lands. Its card says "
        "so. Leave it face up as a marker.",
        f"In the next exchange, a hit on that zone does {tuning.opening_percent}% more damage to you, "
        "rounded down. Then the opening closes, as it does at the bell.",
        "You may still guard an opening. Will they go for it, or where you are not looking?",
    ]
    return Topic("openings", "Openings", points)


def _damage(tuning: Tuning) -> Topic:
    points = [
        f"Each point of Power above or below {tuning.average_power} changes a strike's damage by "
        f"{tuning.power_percent}%.",
        f"A clean strike of {tuning.base_knockdown} + their Heart to the head knocks down. The body takes "
        f"{tuning.body_knockdown} more and the legs {tuning.legs_knockdown} more; each knockdown already "
        f"taken this round makes it {tuning.shaken_knockdown} less. Nobody is knocked down on the ground.",
        f"A clean attack to the head cuts on a second roll of {tuning.cut_chance} or less, or "
        f"{tuning.cut_chance + tuning.lethwei_cut_chance} under Lethwei rules.",
        f"A clean body shot drains 1 Gas for each full {tuning.damage_per_gas_drained} damage.",
        f"A clean leg shot costs them 1 Speed for the bout, up to {tuning.most_slowed}.",
    ]
    return Topic("damage", "Where it hurts", points)


def _position(tuning: Tuning) -> Topic:
    points = [
        "Every round starts standing, and so does the exchange after a knockdown. Cards take the bout to "
        "the clinch or the ground; one that names no position is played standing.",
        "Both attacks are made from where they were chosen. If both sides would change the position, a "
        "defence beats an attack, and of two attacks the higher total wins, or on a tie the first.",
        f"The fighter on top gets +{tuning.top_accuracy} accuracy, and scores 1 control for each exchange "
        "that ends there.",
        f"A clean submission on the ground wins if it leaves the opponent worn: at {tuning.worn_percent}% of "
        "full Condition or less. Any attempt scores 1 control.",
    ]
    return Topic("position", "Clinch and ground", points)


def _corner(tuning: Tuning) -> Topic:
    points = [
        f"Between rounds, recover {tuning.base_recovery} + Heart Condition.",
        "Use any of your Corner cards, each once. You start the next round short of the Gas that they cost, "
        "so look at your hand and your Condition first.",
        f"Swap up to {tuning.swaps} cards from your hand.",
        f"Then the doctor stops a fighter with {tuning.cut_limit} cuts. "
        "If both are stopped, the judges decide.",
    ]
    return Topic("corner", "The Corner Phase", points)


def _judging(tuning: Tuning) -> Topic:
    points = [
        "Three judges watch for different things. Each gives the round 10–9 to the fighter with more of "
        "their points. If those are level, damage decides, and then all three judges' points together. A "
        "dead even round is 10–10.",
        f"More knockdowns wins the round with every judge, and each net knockdown widens it by "
        f"{tuning.knockdown_points}. With none, a lead of {tuning.domination_damage} damage widens it by 1. "
        f"Nobody scores below {tuning.lowest_score}.",
        "Each judge's total is one vote. Three votes is a unanimous decision, two against one is split, and "
        "two with a level card is a majority. Anything else is a draw.",
    ]
    return Topic("judging", "The judges", points, [look_up.judges_table(tuning)])


def _endings(tuning: Tuning) -> Topic:
    points = [
        "Knockout: their Condition reaches 0.",
        f"TKO: {tuning.knockdown_limit} knockdowns in one round, the doctor stops it, "
        "or they throw in the towel.",
        "Submission: under MMA rules only.",
        "Decision: on the scorecards, which stay hidden until the end. A champion keeps the belt on a draw.",
    ]
    return Topic("endings", "Ways to win", points)


def _rule_sets(tuning: Tuning) -> Topic:
    points = [
        "A banned Technique does not make a deck illegal. It cannot be played in that bout, and may be "
        "discarded or swapped freely.",
        "Where throws or sweeps are allowed and ground fighting is not, both fighters get straight back up.",
    ]
    return Topic("rules", "Rule sets", points, [look_up.rule_sets_table()])
