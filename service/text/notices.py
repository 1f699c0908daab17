"""What a player may be told around a game, as opposed to within its rules."""

from service.shapes import message

NO_SUCH_GAME = message("There is no such game. It may have been deleted.")
NO_SUCH_PLAYER = message("This game has no such player.")
UNREADABLE = message("What is stored for this game is damaged.")
TOO_BUSY = message("This game is too busy just now. Try again.")
SERVER_BUSY = message("The server has too much to do just now. Try again.")
STORE_AWAY = message("Games cannot be reached just now. Try again.")
STORE_FULL = message(
    "This server has no room for anything new just now. Games under way can go on."
)
TOO_FAST = message("That was too much at once. Wait a moment, and try again.")
CHANGED_SINCE = message("The game has changed since you last saw it.")

WRONG_TOKEN = message("That token does not belong to this game.")
WRONG_JOIN_CODE = message("Joining this game takes the right join code.")
HOST_ONLY = message("Only the host can do that.")
HOST_SEATS_BOTS = message("Only the host can seat a bot.")
HOST_SEATS_WITHOUT_CODE = message("Only the host can seat a player without the join code.")
HOST_PLAYS_NO_SEAT = message("The host's token plays no seat. Use a seat's token.")
NOT_YOUR_SEAT = message("Only {player} can do that.")
NOT_ABSENT_YET = message(
    "A bot can stand in for {player} once the game has waited {seconds} s for them."
)

ALREADY_STARTED = message("This game has already started.")
TABLE_FULL = message("Every seat is taken.")
MOVER_TAKEN = message("Another player has that mover. Choose a free one.")
TOO_FEW_PLAYERS = message("It takes at least {count} players to start.")
SEAT_CHANGED_TOO_OFTEN = message("This seat has been changed too often.")
TABLE_CHANGED_TOO_OFTEN = message("This table has been changed too often.")
NOTHING_TO_DECIDE = message("There is nothing for you to decide just now.")
CHAT_IS_OFF = message("This game has no chat.")
TOO_MANY_MESSAGES = message("This game has had as many messages as it can hold.")
RECORD_AFTER_END = message("The record holds the seed, so it has to wait until the game is over.")
REMATCH_AFTER_END = message("A rematch has to wait until this game is over.")
NO_SUCH_MESSAGE = message("There is no such message.")
NO_SEAT_HERE = message("You have no seat at this table.")
PUT_OUT = message("You were put out of this game.")
NOT_IN_A_RATED_GAME = message("That is not possible until this rated game is over.")
TOO_MANY_VISITORS = message("Too many people have come and gone at this table.")
TOO_MANY_INVITATIONS = message("This table has as many invitations as it can hold.")
TOO_MANY_REPORTS = message("This game has had as many reports as it can hold.")
FORMER_PLAYER = message("Former player")

NO_SUCH_USER = message("There is no such user.")
SESSION_ENDED = message("You have been signed out. Sign in again.")
WRONG_CODE = message("That code is wrong, has been used, or is over ten minutes old.")
BANNED = message("This user has been banned.")
MUTED = message("You have been muted, so you cannot chat, invite or change a name.")
CANNOT_JOIN = message("You cannot join this table.")
CANNOT_INVITE = message("You cannot invite this user.")
MEMBERS_ONLY = message("This table is for other users.")
FREE_TEXT_OFF = message("Your own words cannot be used here.")
TOO_MANY_BOARDS = message("You have as many boards as you can keep. Forget one first.")
TOO_MANY_BLOCKS = message("You have blocked as many users as you can.")
