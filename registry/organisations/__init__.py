"""Gyms and promoters: their managers and review, and a gym's roster, consents and printed cards."""
