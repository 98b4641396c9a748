"""Every word of the line grammar, in one table. The longest phrase that fits is taken."""

from enum import Enum, auto


class Role(Enum):
    """The part that a token plays in a line."""

    NUMBER = auto()
    CHANCE = auto()
    DIE = auto()  # `3d6`: any but eight-sided dice, which are terrain
    MENTION = auto()
    LABEL = auto()  # a territory's name
    UNKNOWN = auto()

    VERSUS = auto()  # between the sides
    STEP = auto()  # between the sides, or along a path
    THEN = auto()  # along a path
    OPEN = auto()
    CLOSE = auto()

    ATTACKER = auto()  # says whose the count beside it is
    DEFENDER = auto()
    BY = auto()  # the next count attacks
    MINE = auto()  # the next count attacks, unless the line says otherwise
    THEIRS = auto()  # the next count defends, likewise
    ATTACKS = auto()  # a verb, which can stand on either side of either count

    TERRAIN = auto()
    RULES = auto()
    BALANCE = auto()
    TOURNAMENT = auto()
    STOP = auto()  # these three are followed by numbers of their own
    DICE = auto()
    SETTING = auto()
    OPTION = auto()  # one of the six above once it has been read, with its numbers

    PLUS = auto()  # these three make a plan
    FRONT = auto()
    END = auto()

    FILLER = auto()  # means nothing anywhere
    CHATTER = auto()  # means nothing, unless it could explain the number after it
    LEFT = auto()


# role: {word: its other spellings, parted by "|"}. Apostrophes and case are ignored.
WORDS: dict[Role, dict[str, str]] = {
    Role.VERSUS: {
        "versus": "v|vs|v s|v / s|verses|against|x|:|*|⚔|🆚",
        "to": "",
        "into": "onto|beat|beats|take|takes|hit|hits|kill|kills|invade|invades|conquer|capture",
        "contra": "contre|contro|kontra|gegen|tegen|mot|mod|vastaan|przeciw|przeciwko|proti|protiv"
        "|ellen|împotriva|karşı|против|проти|срещу|εναντίον|κατά",
    },
    Role.STEP: {"->": ">|-|/|→|⇒|⟶|➡|➔|➜|▶|»"},
    Role.THEN: {",": "", "and": "&|und|et|y", "then": "next|followed by|dann|puis|poi|luego"},
    Role.OPEN: {"(": "[|{"},
    Role.CLOSE: {")": "]|}"},
    Role.ATTACKER: {"attackers": "atts|atks", "attacker": "att|atk|atck|offence|offense"},
    Role.DEFENDER: {
        "defenders": "defs",
        "defender": "d|def|defence|defense|defend|defends|defending|hold|holds|holding",
    },
    Role.BY: {"attacked by": "attacked with|attacked from|hit by|invaded by|<-|←|⬅"},
    Role.MINE: {
        "with": "w|w /|using|mit|avec|con|com|met|med",
        "from": "",
        "my": "our|i have|ive|i got|ive got|i have got|we have",
    },
    Role.THEIRS: {
        "their": "his|her|he|hes|she|shes|they|enemy|enemies|enemys|opponent|opponents|opp",
        "held by": "defended by|guarded by",
    },
    Role.ATTACKS: {"attack": "attacks|attacking"},
    Role.TERRAIN: {
        "capital": "cap|caps|capitals",
        "wall": "walls|walled",
        "zombies": "zombie|attacker wins ties",
        "bunker": "bunkers",
        "shortage": "",
        "fortified": "fortification",
        "leader": "leaders",
        "d8": "",
    },
    Role.RULES: {"classic": "", "risiko": ""},
    Role.BALANCE: {"balanced": "bb|balanced blitz", "true random": "tr|fair dice"},
    Role.TOURNAMENT: {"tournament": "torneo"},
    Role.CHANCE: {"certain": "guaranteed|guarantee|for sure"},
    Role.STOP: {
        "keep": "keeping|keeps|leave|leaving|leaves|hold back|dont go below|not below",
        "stop": "stopping|stops",
        "until": "till|til|im down to|i am down to|me down to",
        "retreat": "retreating|retreats|withdraw",
        "down to": "downto|reduce to|weaken to",
        "lose": "losing|max loss|max losses",
    },
    Role.DICE: {"dice": "die|dices"},
    Role.SETTING: {"rounds": "round", "exponent": "", "firepower": ""},
    Role.PLUS: {"+": "plus"},
    Role.FRONT: {";": ""},
    Role.END: {"end": ""},
    Role.FILLER: {
        "armies": "army|troops|troop|units|unit|soldiers|men|guys|dudes|infantry|tanks"
        "|armeen|truppen|armées|troupes|armate|carri|tropas|ejércitos|legers",
        "a": "",
        "at": "on|for|ammo",
    },
    Role.CHATTER: {
        "i": "im|we",
        "me": "us|mine",
        "him": "them|theirs",
        "odds": "my odds|chance|chances|my chance|my chances|probability|prob|likely|%|calc"
        "|calculate|what|whats|what about|how|how many|how much|how many attackers"
        "|how many defenders|need|needed|enough|win|wins|winning|to win",
        "blitz": "roll|rolls|fight|battle|go|going|lets|auto|all in|all out|all the way"
        "|to the death|to the end|until the end|until dead|do or die",
        "please": "pls|plz|thanks|thx|ok|okay|hey|now",
        "the": "an|is|are|am|be|do|does|can|could|should|will|would|if|when|of|in|it|has|have|got"
        "|there|stack|territory|rule|rules|mode|risk|line|only|just|get|gets|=",
    },
    Role.LEFT: {
        "left": "remain|remains|remaining|behind|back|home|at least|at most|max|min|or less"
    },
}

# A word that is not in the table may be a name, but these undo the word after them.
NEGATIONS = {"no", "not", "without", "dont", "never"}

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def _numbers() -> dict[str, int]:
    numbers = {word: n for n, word in enumerate(f"zero {_UNITS} {_TEENS}".split())}
    for tens, first in enumerate(_TENS.split(), 2):
        numbers[first] = 10 * tens
        for units, second in enumerate(_UNITS.split(), 1):
            numbers[f"{first} {second}"] = numbers[f"{first} - {second}"] = 10 * tens + units
    return numbers


PHRASES: dict[str, tuple[Role, str]] = {
    **{phrase: (Role.NUMBER, str(number)) for phrase, number in _numbers().items()},
    **{
        phrase: (role, word)
        for role, words in WORDS.items()
        for word, others in words.items()
        for phrase in [word, *filter(None, others.split("|"))]
    },
}

# The words that change the answer, in the order in which they are offered.
VOCABULARY = (
    *WORDS[Role.TERRAIN],
    *["1d8", "2d8", "keep", "retreat", "down to", "tournament"],
    *WORDS[Role.RULES],
    *WORDS[Role.BALANCE],
    *["dice", "certain"],
    *WORDS[Role.SETTING],
)
