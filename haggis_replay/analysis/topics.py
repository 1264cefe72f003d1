"""Every topic under `questions/`, by name, in the order of the report."""

from importlib import import_module
from typing import get_args

from haggis_replay.analysis.questions import Section, Topic, topic_modules


def _in_order() -> dict[str, Topic]:
    topics = {name: import_module(module).TOPIC for name, module in topic_modules().items()}
    sections = get_args(Section)
    names = sorted(topics, key=lambda n: (sections.index(topics[n].section), topics[n].place))
    return {name: topics[name] for name in names}


TOPICS = _in_order()
QUESTIONS = {topic.function: topic for topic in TOPICS.values() if not topic.by}
"""Each question's own topic, by the name of its function."""
