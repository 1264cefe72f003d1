"""The former home of these names."""

from haggis_replay.logs.jsontext.scanner import without_slack as without_slack
from haggis_replay.logs.origin import FieldPath

JsonPath = FieldPath
