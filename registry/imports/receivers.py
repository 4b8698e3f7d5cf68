from typing import Any

from registry.models import ImportJob
from registry.services import files


def delete_upload(instance: ImportJob, **kwargs: Any) -> None:
    """However the job goes: discarded, swept, or with its owner's account."""
    files.discard(instance.source.name)
