"""Every word of the grammar, in one table. The longest phrase that fits is taken."""

from enum import Enum, auto


class Role(Enum):
    """The part that a token plays in a line."""

    NUMBER = auto()
    CHANCE = auto()
    DIE = auto()  # `3d6`: any but eight-sided dice, which are terrain
    MANY = auto()  # the `1s` of `five 1s`
    MENTION = auto()
    LABEL = auto()  # a name on a map
    UNKNOWN = auto()

    VERSUS = auto()  # between the sides
    STEP = auto()  # between the sides, or along a path
    THEN = auto()  # along a path or a list
    AT = auto()
    MARK = auto()  # gives a plan its shape

    OURS = auto()  # the count beside it attacks
    THEIRS = auto()  # the count beside it defends

    TERRAIN = auto()
    RULES = auto()
    BALANCE = auto()
    OPTION = auto()
    UNIT = auto()  # the number before it counts these, and not armies

    AMOUNT = auto()  # how many, without a number
    VERB = auto()  # what to do on a board
    SYMBOL = auto()  # on a card
    GAME = auto()  # for the start of a game

    ASK = auto()  # opens a question
    LINK = auto()  # ties what follows to what came before, so it is never left out alone
    OOPS = auto()  # what follows corrects what came before
    FILLER = auto()  # can't change a meaning, so it may stand anywhere


# role: {word: its other spellings, parted by "|"}. Apostrophes and case are ignored.
WORDS: dict[Role, dict[str, str]] = {
    Role.VERSUS: {
        "versus": "v|vs|against|:|⚔|🆚|gegen|contra|contre|contro|tegen",
        "x": "*",
        "to": "",
        "into": "onto",
        "take": "takes|beat|beats|hit|hits|invade|conquer|kill|eliminate",
        "attack": "attacks|attacking",
    },
    Role.STEP: {"->": "-|/|→|⇒|➡"},
    Role.THEN: {",": "", "and": "&", "then": ""},
    Role.AT: {"on": "at", "in": "", "across": "over|among|between"},
    Role.MARK: {"(": "[|{", ")": "]|}", "+": "plus", ";": "", "end": ""},
    Role.OURS: {
        "attacker": "attackers|att|atk",
        "by": "attacked by|<-|←",
        "with": "w|w /|using",
        "from": "",
        "my": "i have|i got|ive got",
    },
    Role.THEIRS: {
        "defender": "defenders|def|d|defence|defense|defending|enemy",
        "their": "his|her|he has|she has|they have",
    },
    Role.TERRAIN: {
        "capital": "cap|caps|capitals",
        "wall": "walls",
        "zombies": "zombie",
        "bunker": "",
        "shortage": "ammo shortage",
        "fortified": "fortification",
        "leader": "",
        "d8": "",
    },
    Role.RULES: {"classic": "", "risiko": ""},
    Role.BALANCE: {
        "balanced": "bb|balanced blitz|balanced dice",
        "fair": "true random|tr|fair dice|manual",
    },
    Role.CHANCE: {"certain": "guaranteed"},
    Role.OPTION: {
        "keep": "keeping|leave|leaving|all but|all except|everything but",
        "until": "till|stop",
        "retreat": "",
        "downto": "down to",
        "lose": "lose at most",
        "tournament": "",
        "once": "",
        "exponent": "",
        "firepower": "",
    },
    Role.UNIT: {
        "dice": "die",
        "rounds": "round",
        "times": "",
        "turns": "turn",
        "territories": "territory|terrs|countries",
        "cards": "card",
        "sets": "set",
        "left": "behind|remaining|stay|home",
        "back": "",
        "more": "",
        "fewer": "less|minus|remove",
        "hundred": "thousand|million|dozen|k",
        "minutes": "m|mins|minute",
        "hours": "h|hr|hrs|hour",
        "days": "day",
        "weeks": "week",
        "players": "player|people",
        "computers": "computer|bots|bot|ai|cpu",
    },
    Role.AMOUNT: {
        "all": "everything",
        "max": "",
        "rest": "",
        "half": "",
        "min": "minimum",
        "each": "",
        "split": "evenly",
    },
    Role.VERB: {
        "move": "send|advance",
        "fortify": "fort",
        "place": "put|deploy|add",
        "trade": "cash|cash in|trade in|turn in",
        "hold": "",
        "defend": "protect|borders",
        "break": "",
        "mission": "missions|secret mission|secret missions",
    },
    Role.SYMBOL: {
        "infantry": "inf",
        "cavalry": "cav|horse|horses",
        "artillery": "art|cannon|cannons",
        "wild": "wilds|joker",
    },
    Role.GAME: {
        "board": "",
        "solo": "",
        "fixed": "flat rate",
        "progressive": "",
        "adjacent": "",
        "relaxed": "no timer|no clock",
        "advice": "",
        "teams": "team",
        "game": "new game",
        "map": "",
        "random": "",
    },
    Role.ASK: {
        "what": "whats|how|how many|where",
        "is": "are|do",
        "can": "",
        "should": "",
        "i": "",
        "odds": "my odds|chance|chances|my chances|to win",
        "need": "",
        "of": "",
    },
    Role.LINK: {
        "no": "",
        "not": "without|w / o|dont|never|except",
        "for": "",
        "but": "",
        "via": "through",
        "if": "when|unless|or|because|after|before",
        "he": "she|they|hes|shes|him|them|you|me",
    },
    Role.OOPS: {"oops": "sorry|actually|wait|i mean|i meant"},
    Role.FILLER: {"please": "pls|plz|thanks|thx", "armies": "army|troops|units", "the": "a|an"},
}

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

NUMBERS = {word: number for number, word in enumerate(f"zero {_UNITS} {_TEENS}".split())}
NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}

PHRASES: dict[str, tuple[Role, str]] = {
    **{word: (Role.NUMBER, str(number)) for word, number in NUMBERS.items()},
    **{
        phrase: (role, word)
        for role, words in WORDS.items()
        for word, others in words.items()
        for phrase in [word, *filter(None, others.split("|"))]
    },
}
