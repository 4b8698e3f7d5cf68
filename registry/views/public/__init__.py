"""The pages and downloads for fighters and cards, which anyone may see."""
