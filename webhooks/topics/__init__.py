"""What a webhook can ask for: who may hear of each topic, and what is said of it."""
