"""What can go wrong about a user."""

from service.shapes import DescribedEnum
from service.shapes.errors import CodedError


class UserErrorCode(DescribedEnum):
    SESSION_ENDED = "session_ended", "The user's token has ended, or is unknown. Sign in again."
    WRONG_CODE = "wrong_code", "The code for signing in is wrong, used or too old."
    WRONG_ID_TOKEN = "wrong_id_token", "The `id_token` was refused. `detail` has the cause."
    BANNED = "banned", "The user is banned."
    MUTED = "muted", "The user is muted, and cannot chat, invite or rename."
    BLOCKED = "blocked", "The host, or the user who was to be invited, has blocked the caller."
    MEMBERS_ONLY = (
        "members_only",
        "A private app's games and users are for its members, who keep to its games.",
    )
    FREE_TEXT_OFF = "free_text_off", "The app lets nothing that a user types reach another user."
    NOT_YOUR_USER = "not_your_user", "Only the user or their app may do this; or only their app."
    USER_NOT_FOUND = "user_not_found", "There is no such user, or they were erased."
    TOO_MANY_BLOCKS = "too_many_blocks", "The user has blocked 500 others."
    PROVIDER_UNAVAILABLE = (
        "provider_unavailable",
        "The keys of the app's OpenID provider cannot be fetched. Try again.",
    )


class UserError(CodedError):
    pass
