"""Fills in the templates. Every value is cleaned and escaped."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from haggis_replay.views.text import clean

STATIC = Path(__file__).with_name("static")
"""The scripts and styles that saved pages include, and that the app serves."""

_IMPORT = re.compile(r'^import .* from "\./(.*)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)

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


@cache
def script(module: str) -> Markup:
    """A JavaScript module with all that it imports, as one script for a page that is one file.

    The modules then share one scope, so no two may declare the same name.
    """
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = (STATIC / name).read_text("utf-8")
        for imported in _IMPORT.findall(source):
            add(imported)
        sources.setdefault(name, _EXPORT.sub("", _IMPORT.sub("", source)))

    add(module)
    return Markup("\n".join(sources.values()))
