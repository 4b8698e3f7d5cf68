"""The computer players of Fight Card!"""
