class RulesError(ValueError):
    """Something the rules do not allow. The message is written for the player."""


class IllegalAction(RulesError):
    pass


class UnreadablePlay(IllegalAction):
    pass


class AmbiguousPlay(IllegalAction):
    pass


class ImpossiblePosition(RulesError):
    def __init__(self, message: str, part: str = "board") -> None:
        super().__init__(message)
        self.part = part
