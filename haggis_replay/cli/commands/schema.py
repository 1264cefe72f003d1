"""`schema`."""

import json

import haggis_replay as hr


def schema() -> None:
    """Print the JSON Schema of the log format.

    \b
    Example:
      haggis schema > haggis-log.schema.json
    """
    print(json.dumps(hr.schema(), indent=2))
