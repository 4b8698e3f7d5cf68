"""Trades between collectors: offers, their answers, and suggestions of whom to ask."""
