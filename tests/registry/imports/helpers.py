"""Fictional tables, and short ways to check what importing them did."""

from registry.models import Profile

BOXING = ("--discipline", "boxing")


VOUCHED = (*BOXING, "--verify-as", "reviewer")


def table(*rows):
    return "\n".join(["Date,Fighter,Opponent,Result,Method", *rows, ""])


def with_ids(*rows):
    return "\n".join(["Date,Fighter,Fighter ID,Opponent,Opponent ID,Result", *rows, ""])


def career(*rows):
    return "\n".join(["Date,Opponent,Result,Method,Notes", *rows, ""])


def record(name):
    return Profile.objects.current().values_list("wins", "losses", "draws", "no_contests").get(name=name)


def counts(report):
    return report["added"], report["duplicates"]


THREE = table("2019-01-05,Ada,Ivo,W,KO", "2019-02-05,Ivo,Ada,W,UD", "2019-03-05,Ada,Noël,D,SD")
