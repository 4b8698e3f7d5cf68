"""The program that decodes an upload. The site runs it but never imports it."""
