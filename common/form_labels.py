from typing import Any

from django.forms import BoundField
from django.forms.renderers import DjangoTemplates


class Field(BoundField):
    """Labels stand above their fields, where a colon would lead nowhere."""

    def label_tag(self, *args: Any, **kwargs: Any) -> Any:
        return super().label_tag(*args, **{"label_suffix": "", **kwargs})


class Renderer(DjangoTemplates):
    bound_field_class = Field
