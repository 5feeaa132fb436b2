class RulesError(ValueError):
    """Something the rules do not allow. The message is written for the player."""


class IllegalAction(RulesError):
    pass


class IllegalPlay(IllegalAction):
    """`rule` is a stable name for what the play broke."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


class UnreadablePlay(IllegalAction):
    pass


class AmbiguousPlay(IllegalAction):
    def __init__(self, readings: list[str]) -> None:
        super().__init__(f"say which blot you hit on the way: {' or '.join(readings)}")
        self.readings = readings


class ImpossiblePosition(RulesError):
    def __init__(self, message: str, part: str = "board") -> None:
        super().__init__(message)
        self.part = part
