"""What players can say without typing. Each reader gets a phrase in their own language."""

from typing import Annotated

from service.shapes import Shape, message

# Stored messages name these, so an id is never taken away.
PHRASES = {
    "hello": message("Hello!"),
    "good_luck": message("Good luck!"),
    "well_played": message("Well played!"),
    "thanks": message("Thank you!"),
    "sorry": message("Sorry!"),
    "wow": message("Wow!"),
    "oh_no": message("Oh no!"),
    "lets_trade": message("Shall we trade?"),
    "no_thanks": message("No, thank you."),
    "one_moment": message("One moment, please."),
    "good_game": message("Good game!"),
    "play_again": message("Shall we play again?"),
    "goodbye": message("Goodbye!"),
}


class ChatPhrase(Shape):
    """Something to say with one tap."""

    id: Annotated[str, "What a message's `phrase` is set to."]
    text: Annotated[str, "What it says."]
