"""Holds where every card is, and the few ways in which cards and players come and go."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from games.dice import Dice
from games.fisto.cards import BLACKOUT, STALKING, active_physics
from games.fisto.engine.piles import CHI, DUSTBIN, FACTORY, MAIN_PILES, PHYSICS, Pile, private_key
from games.fisto.engine.prepared_deck import prepared_deck
from games.interface import Event, Json

_MAIN_PILE_COUNT = len(MAIN_PILES)


class GameOver(Exception):
    """Raised the moment that one player remains, however far a play has resolved."""


@dataclass(slots=True)
class FistoPlayer:
    """One seat's hand, and its finishing place once it has one."""

    hand: list[str]
    place: int | None = None
    turns: int = 0
    locked_until: int = 0
    """The last of their own turns on which a Stalking Snoop that they drew cannot be played."""
    auto_pass: bool = False

    @property
    def holds_locked_snoop(self) -> bool:
        return self.locked_until > 0 and STALKING in self.hand


@dataclass(slots=True)
class Turn:
    """What has happened so far in the current turn."""

    number: int
    seat: int
    played: bool = False
    drawn: bool = False
    flipped: list[str] = field(default_factory=list)
    """The cards turned over in a blind attempt at a play. They are still in the hand."""
    on_main: list[tuple[int, str]] = field(default_factory=list)
    """The seat and card of everything played on the main Chi-Pile in this turn."""


@dataclass(slots=True)
class Play:
    """A Thrack, or an attack on Physics, from when it is declared until it has resolved."""

    seat: int
    card: str
    pile: str
    chi: str | None = None
    mode: str | None = None
    target: int | None = None
    second: str | None = None
    """The second card that goes with a Thrack. It has been shown, but is still in its owner's hand."""
    victim: str | None = None
    """The Physics card under attack."""
    counters: list[tuple[int, str]] = field(default_factory=list)


class FistoTable:
    """The cards, players and current turn of one game, and the events not yet handed out."""

    def __init__(self, setup: Json, seed: str) -> None:
        deck = prepared_deck(setup["cards"])
        self.cards, self.strongest_fisto, self.of_types = deck.cards, deck.strongest_fisto, deck.of_types
        self._place_in_deck = deck.places.__getitem__
        self.turn_limit: int = setup["turn_limit"]
        self.dice = Dice(seed, "fisto")
        self.stock = deck.copies.copy()
        """The face-down Factory, bottom first."""
        self.dice.shuffle(self.stock)
        self.players = [FistoPlayer([]) for _ in range(setup["seats"])]
        for player in self.players * setup["hand_size"]:
            player.hand.append(self.stock.pop())
        self.playing = list(range(len(self.players)))
        self.piles = {key: Pile() for key in MAIN_PILES}
        self.aside: list[str] = []
        """Chi, and Fistoes fighting over Physics, which go to the Dustbin when the play ends."""
        first = setup["first"]
        self.turn = Turn(1, self.dice.pick(self.playing) if first is None else first)
        self.play: Play | None = None
        self.ending = ""
        self.events: list[Event] = []
        self.changed_hands = set(self.playing)

    def add_event(self, kind: str, /, **data: Any) -> None:
        """Add an event that everybody may see."""
        self.events.append(Event(kind, data))

    @property
    def factory_size(self) -> int:
        return len(self.stock) + len(self.piles[FACTORY].cards)

    @property
    def may_draw(self) -> bool:
        return not self.turn.drawn and bool(self.stock or self.piles[FACTORY].cards)

    def clockwise(self, first: int) -> list[int]:
        """Return the seats still playing, clockwise, starting with this one if it is among them."""
        at = bisect_left(self.playing, first)
        return self.playing[at:] + self.playing[:at]

    def opponents(self, seat: int) -> list[int]:
        """Return the other seats still playing, clockwise from this one."""
        playing = self.playing
        return playing[bisect_right(playing, seat) :] + playing[: bisect_left(playing, seat)]

    def next_seat(self, seat: int) -> int:
        """Return the first seat still playing that is clockwise from this one."""
        return self.playing[bisect_right(self.playing, seat) % len(self.playing)]

    def in_order(self, cards: Iterable[str]) -> list[str]:
        """Return the cards in the order of the deck list, which hides the order in which they came."""
        return sorted(cards, key=self._place_in_deck)

    def is_under(self, physics: str, seat: int) -> bool:
        """Return whether this Physics card is in force for the seat."""
        main = self.piles[PHYSICS].cards
        if physics in main and physics in active_physics(main):
            return True
        if len(self.piles) == _MAIN_PILE_COUNT:
            return False
        own = self.piles.get(private_key(PHYSICS, seat))
        return own is not None and physics in active_physics(own.cards)

    def is_blind(self, seat: int) -> bool:
        return self.is_under(BLACKOUT, seat)

    def take(self, seat: int, card: str) -> str:
        self.players[seat].hand.remove(card)
        self.changed_hands.add(seat)
        return card

    def give(self, seat: int, card: str) -> None:
        player = self.players[seat]
        player.hand.append(card)
        if card == STALKING:
            player.locked_until = 0
        self.changed_hands.add(seat)

    def show_privately(self, seat: int, cards: list[str], *witnesses: int) -> None:
        """Tell a player, unless they are blind, which hidden cards they have just received."""
        audience: tuple[int, ...] = ()
        for each in (seat, *witnesses):
            if not self.is_under(BLACKOUT, each):
                audience += (each,)
        if audience:
            self.events.append(Event("received", {"seat": seat, "cards": cards}, audience))

    def usable_cards(self, seat: int) -> list[str]:
        """Return a seat's hand, less any card that is turned over or shown as a second card."""
        cards = self.players[seat].hand.copy()
        if seat == self.turn.seat:
            for card in self.turn.flipped:
                cards.remove(card)
            if self.play and self.play.second in cards:
                cards.remove(self.play.second)
        return cards

    def pick_blind(self, seat: int, position: int) -> str:
        """Return the card at a position in a face-down hand.

        The hand is shuffled for every pick, so that no position can be learnt.
        """
        cards = self.in_order(self.usable_cards(seat))
        self.dice.shuffle(cards)
        return cards[position]

    def top_of_factory(self) -> str:
        """Remove and return the top card of the Factory."""
        return (self.piles[FACTORY].cards or self.stock).pop()

    def draw(self, seat: int, count: int, why: str) -> None:
        """Draw cards into a hand. A player whose draw the Factory cannot cover in full is eliminated."""
        if seat not in self.playing or not count:
            return
        stalked = bool(self.piles[FACTORY].cards)
        if count > len(self.stock) and count > self.factory_size:
            self.add_event("ran_dry", seat=seat, count=count, why=why, factory=self.factory_size)
            self.leave(seat, "eliminated")
            return
        self.add_event("drew", seat=seat, count=count, why=why, stalked=stalked)
        cards = [self.top_of_factory()] if count == 1 else [self.top_of_factory() for _ in range(count)]
        self.players[seat].hand += cards
        self.changed_hands.add(seat)
        if STALKING in cards:
            self.players[seat].locked_until = self.players[seat].turns + 1
        self.show_privately(seat, cards)

    def draw_for_turn(self, why: str) -> None:
        self.turn.drawn = True
        self.draw(self.turn.seat, 1, why)

    def to_dustbin(self, *cards: str) -> None:
        """Put cards in the Dustbin."""
        self.piles[DUSTBIN].cards += cards

    def clear_play(self) -> None:
        if self.aside:
            self.to_dustbin(*self.aside)
            self.aside.clear()
        self.turn.flipped.clear()
        self.play = None

    def place_players_with_no_cards(self) -> None:
        """Give the best open places to players who hold no cards, clockwise from the active one."""
        for seat in self.playing:
            if not self.players[seat].hand:
                break
        else:
            return
        for seat in self.clockwise(self.turn.seat):
            if not self.players[seat].hand:
                self.leave(seat, "went_out")

    def leave(self, seat: int, how: str) -> None:
        """Take a player out: in the best open place for going out or three Snoop, or else the worst."""
        player, places = self.players[seat], self.open_places()
        player.place = places[0] if how in ("went_out", "three_snoop") else places[-1]
        self.playing.remove(seat)
        self.to_dustbin(*self.in_order(player.hand))
        player.hand.clear()
        self.changed_hands.add(seat)
        for kind in (CHI, PHYSICS):
            self.to_dustbin(*self.piles.pop(private_key(kind, seat), Pile()).cards)
        self.add_event("left", seat=seat, how=how, place=player.place)
        if player.place == 1:
            self.ending = how
        if len(self.playing) == 1:
            self.players[self.playing.pop()].place = self.open_places()[0]
            self.ending = self.ending or ("last_standing" if how == "eliminated" else "forfeit")
            raise GameOver

    def stop_at_the_limit(self) -> None:
        """End the game, and rank those still playing by who holds the fewest cards."""
        best = self.open_places()[0]
        sizes = {seat: len(self.players[seat].hand) for seat in self.playing}
        for seat, size in sizes.items():
            self.players[seat].place = best + sum(other < size for other in sizes.values())
        self.playing.clear()
        self.add_event("stopped", turns=self.turn_limit)
        self.ending = self.ending or "turn_limit"
        raise GameOver

    def open_places(self) -> list[int]:
        taken = {player.place for player in self.players}
        return [place for place in range(1, len(self.players) + 1) if place not in taken]
