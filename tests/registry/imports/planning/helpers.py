"""Fictional tables with an event for each bout, and short ways to look into their reports."""

from registry.models import Profile

BOXING = ("--discipline", "boxing")


VOUCHED = (*BOXING, "--verify-as", "reviewer")


ONA = (*VOUCHED, "--fighter", "Ona Pell")


def table(*rows):
    return "\n".join(["Date,Fighter,Opponent,Result,Method,Event", *rows, ""])


def career(*rows):
    return "\n".join(["Date,Opponent,Result,Method,Event", *rows, ""])


def records():
    return {profile.name: profile.record for profile in Profile.objects.current()}


def said(report):
    return " ".join(remark["reason"] for kind in ("errors", "warnings", "skipped") for remark in report[kind])


def stopped_by(report):
    return [
        question["key"] for question in report["questions"] if question["required"] and not question["answer"]
    ]


def answer(key, value):
    return f"--answer={key}={value}"


TYPED = career("2017-12-31,Niran Phetmai,W,KO,Lantern 7", "2018-06-02,Maxim Zhukov,L,UD,Lantern 9")
