def simplest_move(turn):
    """A legal move for the table that was sent: no bet, a pass, or else the lowest card."""
    can, position = turn["can"], turn["frames"][-1]["position"]
    if can["give"]:
        return {"give": can["give"][0]}
    if not can["play"]:
        return {"bet": 0}
    seat = position["seats"][position["pov"]]
    return {"pass": True} if can["pass"] else {"cards": (seat["cards"] + seat["wilds"])[:1]}
