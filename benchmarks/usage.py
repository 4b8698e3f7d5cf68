"""Reads from Linux how much processor time and memory the parts of a site use."""

import asyncio
import os
import re
import time
from contextlib import suppress
from pathlib import Path

from tests.support.production import ProductionSite, children
from tests.support.site import Site


def parts_of(site: Site) -> dict[str, list[int]]:
    """Return the first process of each part of a site, under the part's name."""
    if not isinstance(site, ProductionSite):
        return {"site": [site.process.pid]}
    return {
        "web": [site.process.pid],
        "workers": [part.process.pid for part in site.parts.values()],
        "PostgreSQL": [site.postgresql.process.pid],
        "Redis": [site.redis.process.pid],
    }


async def cores_used(site: Site, began: float, ended: float) -> dict[str, float]:
    """Wait for two moments, and return the cores that each part, and this process, used between them."""

    async def used_by(moment: float) -> dict[str, float]:
        await asyncio.sleep(moment - time.time())
        used = {name: sum(map(_processor_seconds, pids)) for name, pids in parts_of(site).items()}
        return used | {"visitors": time.process_time()}

    before, after = await used_by(began), await used_by(ended)
    return {name: (after[name] - before[name]) / (ended - began) for name in after}


async def cores_busy(began: float, ended: float) -> float:
    """Wait for two moments, and return the cores that the whole machine used or lost to its host between."""

    async def idle_by(moment: float) -> float:
        await asyncio.sleep(moment - time.time())
        return sum(map(int, Path("/proc/stat").read_text().split()[4:6])) / os.sysconf("SC_CLK_TCK")

    before, after = await idle_by(began), await idle_by(ended)
    return (os.cpu_count() or 1) - (after - before) / (ended - began)


def megabytes_used(site: Site) -> float:
    """Return the memory of all of a site's processes, counting once what they share."""
    return sum(_kilobytes(pid) for pids in parts_of(site).values() for pid in pids) / 1024


def _processor_seconds(pid: int) -> float:
    """Return the processor time used by a process and all that it has started."""
    with suppress(OSError):
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(_processor_seconds, children(pid)))
    return 0


def _kilobytes(pid: int) -> int:
    with suppress(OSError):
        own = re.search(r"^Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)
        return int(own[1]) + sum(map(_kilobytes, children(pid)))
    return 0
