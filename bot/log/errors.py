"""What can go wrong with what is kept. The words are plain text: a view adds any markup."""

from pathlib import Path

from bot.messages import Refusal, Tone


class StoreError(Refusal):
    """The log can't be used. Players see `cause`; the host also sees `remedy`."""

    tone = Tone.FAILED

    def __init__(self, fault: str, remedy: str, lasting: bool = False) -> None:
        super().__init__(f"The log's database {fault}.")
        self.remedy = remedy
        self.lasting = lasting  # it will not pass by itself


class FileError(Refusal):
    """A file that somebody named can't be used. The `cause` goes on from its name."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(cause)
        self.path = path
