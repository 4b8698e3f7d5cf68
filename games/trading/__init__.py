"""Martial Arts Trading Cards."""
