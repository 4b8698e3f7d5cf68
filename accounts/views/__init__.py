"""The account pages, their forms, and the site's changes to allauth's pages."""
