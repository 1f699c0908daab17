"""The heaviest definitions that a caller can send."""

LANGUAGES = [a + b for a in "abcde" for b in "aeiouy"]


def all_faults():
    """24,000 cards, each of which lacks its id."""
    decks = [{"id": f"d{n}", "cards": [{}] * 100} for n in range(8)]
    translations = [{"language": each, "decks": decks} for each in LANGUAGES]
    return {"base": "harbour", "translations": translations}


def largest(name="Large"):
    """A legal one of nearly the largest size, with as many small parts as will fit."""
    collect = {"type": "collect", "amount": 1}
    cards = [{"id": f"{n}", "effect": collect} for n in range(100)]
    texts = [{"id": f"{n}", "text": "x"} for n in range(100)]
    decks = [{"id": f"d{n}", "cards": texts} for n in range(6)]
    return {
        "base": "harbour",
        "name": name,
        "decks": [deck | {"name": "Deck", "cards": cards} for deck in decks],
        "spaces": [
            {"space": space, "type": "card", "deck": deck["id"]}
            for space, deck in zip((2, 4, 7, 20, 22, 38), decks, strict=True)
        ],
        "translations": [{"language": each, "decks": decks} for each in LANGUAGES[:14]],
    }


def endless_cards():
    """Nearly every card leads to another, and has as long a text as may be."""
    again = {"id": "again", "effect": {"type": "advance", "space": 1}, "copies": 99}
    again["text"] = "{space}" * 42
    stop = {"id": "stop", "effect": {"type": "collect", "amount": 1}}
    spaces = [{"space": n, "type": "card", "deck": "d", "name": "🦊" * 60} for n in range(1, 16)]
    return {
        "rules": "classic",
        "name": "Cards",
        "movers": [{"id": f"m{n}", "name": "Mover"} for n in range(8)],
        "spaces": [{"space": 0, "type": "go", "name": "Go", "amount": 1}, *spaces],
        "decks": [{"id": "d", "name": "Deck", "cards": [again, stop]}],
    }
