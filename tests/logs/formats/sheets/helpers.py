"""The games that the test sheets hold, and ways to read them."""

import haggis_replay as hr

GAME = [{"Ana": 71, "Bo": 15}, {"Ana": 20, "Bo": 21}]
OTHER = [{"Ana": 9, "007": 42}]
TOTALS = {"Ana": 91, "Bo": 36}


def scores(path, **options):
    return [[round_.scores for round_ in game.rounds] for game in hr.read_all(path, **options)]


def first_error(path, **options):
    findings = (f for audit in hr.audit_all(path, **options) for f in audit.findings)
    return next(finding for finding in findings if finding.severity == "error")
