"""How a delivery is written, posted and tried again."""
