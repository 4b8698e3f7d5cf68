"""Fictional content for benchmarks. These modules run inside a site, through `sites.call_in_site`."""
