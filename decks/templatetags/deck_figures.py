"""Template filters that format fractions for the charts of a deck and a lab run."""

from django import template

from games.text import signed

register = template.Library()


@register.filter
def percent(fraction: float, places: int = 1) -> str:
    return f"{fraction * 100:.{places}f}"


@register.filter
def chance(fraction: float) -> str:
    """Format a probability as a whole percentage. Only a certainty is shown as 100%."""
    return ">99%" if 0.99 < fraction < 1 else f"{fraction:.0%}"


@register.filter
def points(fraction: float) -> str:
    """Format a difference between two rates as signed percentage points."""
    return signed(fraction * 100, places=1)


@register.filter
def share(fraction: float) -> str:
    return f"{fraction:.1%}"


@register.filter
def about_zero(value: float, reach: float) -> str:
    """Return, as a percentage, where a value falls on an axis from minus `reach` to plus `reach`."""
    return share((1 + value / reach) / 2)
