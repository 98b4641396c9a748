"""Players' text that an outcome rests on: whom a roll was for, or the items of a draw.

The log keeps a salted hash of it, which a game's fingerprint covers. `/forget` erases the text and
the salt, and leaves the hash. Without the salt nobody can test a guess at what it stood for.
"""

import json
import secrets
from dataclasses import dataclass, field, replace
from hashlib import sha256

_SALT_BYTES = 16


@dataclass(frozen=True)
class Sealed:
    """The format is frozen, and is in docs/verification.md."""

    seal: str = ""  # empty: the entry has no such text
    salt: str = field(default="", repr=False)  # empty once the text has been erased
    beneficiary: str = ""  # a player's key, as it was when the roll was made
    items: tuple[str, ...] = ()

    @property
    def holds(self) -> bool:
        """Is the text what was sealed, or else wholly erased?"""
        return self.seal == self.digest() if self.salt else not (self.beneficiary or self.items)

    def digest(self) -> str:
        text = json.dumps([self.beneficiary, *self.items], separators=(",", ":"))
        return sha256(f"riskbot/seal/1:{self.salt}:{text}".encode()).hexdigest()


UNSEALED = Sealed()


def sealed(beneficiary: str = "", items: tuple[str, ...] = ()) -> Sealed:
    text = Sealed("", secrets.token_hex(_SALT_BYTES), beneficiary, items)
    return replace(text, seal=text.digest())
