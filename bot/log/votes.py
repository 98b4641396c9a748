"""What the people at a board can decide by a vote, and how their votes are logged."""

import re
from enum import StrEnum
from typing import NamedTuple


class Proposal(StrEnum):
    """What can be voted for. Each is also the `/game` sub-command that votes for it."""

    END = "end"
    EXTEND = "extend"  # more time to pause
    OPEN = "open"  # an absent player's seat, to somebody new
    CONCEDE = "concede"  # the game, for a whole team


class Motion(NamedTuple):
    proposal: Proposal
    seat: int | None = None  # to be opened
    side: int | None = None  # that is to concede, from 0

    def __str__(self) -> str:
        about = self.side if self.seat is None else self.seat
        return self.proposal if about is None else f"{self.proposal} {about}"


END = Motion(Proposal.END)
MORE_PAUSE = Motion(Proposal.EXTEND)


class Stance(StrEnum):
    FOR = "votes to"
    AGAINST = "votes not to"  # which also withdraws a vote for it
    DECIDING = "carries the vote to"  # the vote for it that settles it


class Vote(NamedTuple):
    """Its `str` follows the voter's seat in the log: `seat 1 votes to open 3`."""

    stance: Stance
    motion: Motion

    def __str__(self) -> str:
        return _PLAYS_ON if self == Vote(Stance.AGAINST, END) else f"{self.stance} {self.motion}"


class Ballot(NamedTuple):
    """A seat's latest vote on a motion that is still undecided."""

    seat: int
    vote: Vote
    time: int


_PLAYS_ON = "plays on"
_VOTE = re.compile(rf"({'|'.join(Stance)}) ({'|'.join(Proposal)})(?: ([0-9]))?")


def read_vote(words: str) -> Vote | None:
    """The vote whose `str` this is, if there is one."""
    if words == _PLAYS_ON:
        return Vote(Stance.AGAINST, END)
    found = _VOTE.fullmatch(words)
    if found is None or (found[2] in (Proposal.OPEN, Proposal.CONCEDE)) != bool(found[3]):
        return None
    proposal, about = Proposal(found[2]), int(found[3]) if found[3] else None
    motion = (
        Motion(proposal, side=about) if proposal is Proposal.CONCEDE else Motion(proposal, about)
    )
    vote = Vote(Stance(found[1]), motion)
    return vote if str(vote) == words else None


def after_vote(ballots: tuple[Ballot, ...], cast: Ballot) -> tuple[Ballot, ...]:
    """A vote replaces its seat's last on that motion. A deciding one clears them all."""
    others = tuple(each for each in ballots if each.vote.motion != cast.vote.motion)
    if cast.vote.stance is Stance.DECIDING:
        return others
    same = (each for each in ballots if each not in others and each.seat != cast.seat)
    return (*others, *same, cast)


def without_seat(ballots: tuple[Ballot, ...], seat: int) -> tuple[Ballot, ...]:
    """Once a seat has changed hands, its votes and the votes about it lapse."""
    return tuple(each for each in ballots if seat not in (each.seat, each.vote.motion.seat))


def majority(motion: Motion, voters: int) -> int:
    """The votes that carry a motion. No one person can give away another's seat."""
    most = voters // 2 + 1
    return max(2, most) if motion.proposal is Proposal.OPEN else most
