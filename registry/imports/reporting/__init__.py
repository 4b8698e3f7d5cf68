"""Reports what an import read and did, for the pages, the API and the command."""
