from functools import cache
from hashlib import sha256
from pathlib import Path


@cache
def design_version() -> str:
    """Changes with the code and data that draw cards, so that what is kept of an old design is replaced."""
    sources = sorted(file for file in Path(__file__).parent.rglob("*") if file.suffix in (".py", ".toml"))
    return sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()[:10]
