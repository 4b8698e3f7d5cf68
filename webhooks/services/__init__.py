"""Everything that changes a webhook, or makes a delivery."""
