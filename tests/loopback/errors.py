"""Discord's error codes, each with the HTTP status it travels under."""

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_WEBHOOK = 10015
UNKNOWN_INTERACTION = 10062
TOO_MANY_OLD_EDITS = 30046
ALREADY_ANSWERED = 40060
MISSING_ACCESS = 50001
NOT_THE_AUTHOR = 50005
EMPTY_MESSAGE = 50006
MISSING_PERMISSIONS = 50013
INVALID_WEBHOOK_TOKEN = 50027
INVALID_BODY = 50035
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005

_STATUS_AND_TEXT = {
    UNKNOWN_CHANNEL: (404, "Unknown Channel"),
    UNKNOWN_MESSAGE: (404, "Unknown Message"),
    UNKNOWN_WEBHOOK: (404, "Unknown Webhook"),
    UNKNOWN_INTERACTION: (404, "Unknown interaction"),
    TOO_MANY_OLD_EDITS: (429, "Maximum number of edits to messages older than 1 hour reached"),
    ALREADY_ANSWERED: (400, "Interaction has already been acknowledged"),
    MISSING_ACCESS: (403, "Missing Access"),
    NOT_THE_AUTHOR: (403, "Cannot edit a message authored by another user"),
    EMPTY_MESSAGE: (400, "Cannot send an empty message"),
    MISSING_PERMISSIONS: (403, "Missing Permissions"),
    INVALID_WEBHOOK_TOKEN: (401, "Invalid Webhook Token"),
    INVALID_BODY: (400, "Invalid Form Body"),
    THREAD_ARCHIVED: (400, "Thread is archived"),
    THREAD_LOCKED: (403, "Thread is locked"),
}


class ApiError(Exception):
    """A refusal on its way back to the bot."""

    def __init__(self, code=0, detail="", *, status=None, retry_after=1.0, is_global=False):
        usual_status, text = _STATUS_AND_TEXT.get(code, (400, ""))
        message = ": ".join(part for part in (text, detail) if part)
        super().__init__(message)
        self.code = code
        self.status = status or usual_status
        self.body = {"code": code, "message": message}
        self.headers = {}
        if self.status == 429:
            self.body |= {"retry_after": retry_after, "global": is_global}
            # Without Via, discord.py takes a 429 for a Cloudflare ban and does not retry.
            self.headers = {"Retry-After": str(retry_after), "Via": "1.1 google"}


def require(condition, detail):
    if not condition:
        raise ApiError(INVALID_BODY, detail)
