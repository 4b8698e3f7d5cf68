"""The model of how often people play a card or a deck list, and how they do with it."""

from django.db import models


class Usage(models.Model):
    """Totals for one card or deck list. Each count replaces every row."""

    subject = models.CharField(max_length=80, primary_key=True, help_text="A card's id, or a list's digest.")
    sample = models.PositiveIntegerField(help_text="The decks counted, with or without the subject.")
    wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.subject

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def play_rate(self) -> float | None:
        return self.played / self.sample if self.sample else None

    @property
    def win_rate(self) -> float | None:
        """The share of its bouts that were won, with a draw as half a win."""
        return (self.wins + self.draws / 2) / self.played if self.played else None
