"""What all pages share: forms, error pages, paging, downloads and rate limits."""
