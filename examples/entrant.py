"""An entrant: passgo tournament --bot steady --bot 'mine=python3 examples/entrant.py'"""

import json
import sys

RESERVE = 150
LIKES = ["claim_rent", "reject_trade", "build", "buy"]

for line in sys.stdin:
    asked = json.loads(line)
    me = next(each for each in asked["game"]["players"] if each["id"] == asked["player"])
    affordable = [
        each["action"]
        for each in me["legal_actions"]
        if each.get("cash_change", 0) >= min(RESERVE - me["cash"], 0)
    ]
    liked = [action for kind in LIKES for action in affordable if action["type"] == kind]
    # Awaited actions come first, and the very first is always a beginner's choice.
    choice = [*liked, *affordable, me["legal_actions"][0]["action"]][0]
    print(json.dumps(choice), flush=True)
