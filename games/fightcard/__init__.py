"""Fight Card!: three face-down cards a turn, revealed a slot at a time."""
