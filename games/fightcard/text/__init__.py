"""The commentary and the rulebook of Fight Card!"""
