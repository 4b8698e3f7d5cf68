from django.forms import BaseForm, BoundField, Field
from django.forms.renderers import DjangoTemplates


class FieldWithoutColon(BoundField):
    """Labels stand above their fields, where a colon would lead nowhere."""

    def __init__(self, form: BaseForm, field: Field, name: str) -> None:
        field.label_suffix = ""
        super().__init__(form, field, name)


class Renderer(DjangoTemplates):
    bound_field_class = FieldWithoutColon
