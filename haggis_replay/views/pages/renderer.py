"""Fills in the templates. Every value is cleaned and escaped."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from haggis_replay.views.text import clean

STATIC = Path(__file__).with_name("static")
"""The scripts and styles that saved pages include, and that the app serves."""

_templates = Environment(
    loader=FileSystemLoader([STATIC.with_name("templates"), STATIC]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: value if isinstance(value, Markup) else clean(value),
)
_templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def render(template: str, **values: object) -> str:
    """The named template, filled in with these values."""
    return _templates.get_template(template).render(values) + "\n"
