"""Cards made up for the tests of analysing and completing a deck."""

from dataclasses import replace

from games.trading.cards.catalogue import catalogue
from games.trading.cards.people import house_fighter
from games.trading.enums import Discipline, Weapon, Zone

BOXER = house_fighter(Discipline.BOXING)


PUNCH = replace(catalogue()["jab"], id="punch", gas=1, zone=Zone.HEAD)


KICK = replace(PUNCH, id="kick", weapon=Weapon.KICK, zone=Zone.LEGS, disciplines=(Discipline.TAEKWONDO,))
