"""Every word of the line grammar, in one table. The longest phrase that fits is taken."""

from enum import Enum, auto


class Role(Enum):
    """The part that a token plays in a line."""

    NUMBER = auto()
    CHANCE = auto()
    DIE = auto()  # `3d6`: any but eight-sided dice, which are terrain
    MENTION = auto()
    LABEL = auto()  # a territory's name, or on a board a continent's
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

    MANY = auto()  # the `1s` of `five 1s`
    LAND = auto()  # the number before it counts territories

    SHARE = auto()  # how many, without a number. From here to GOAL, the words need a board
    VIA = auto()
    ONCE = auto()
    NOT = auto()
    MOVE = auto()
    PLACE = auto()
    TRADE = auto()
    CARD = auto()
    GOAL = auto()

    FILLER = auto()  # means nothing anywhere
    CHATTER = auto()  # means nothing, unless it could explain the number after it
    LEFT = auto()


IDLE = {Role.FILLER, Role.CHATTER, Role.OPEN, Role.CLOSE}
JOINING = {Role.THEN, Role.FRONT, Role.PLUS}
ONWARD = {Role.VERSUS, Role.STEP}

# role: {word: its other spellings, parted by "|"}. Apostrophes and case are ignored.
WORDS: dict[Role, dict[str, str]] = {
    Role.VERSUS: {
        "versus": "v|vs|v s|v / s|verses|against|x|:|*|⚔|🆚",
        "to": "",
        "into": "onto|in to|on to|over to|across to|towards|toward",
        "take": "takes|taking|beat|beats|beating|hit|hits|hitting|invade|invades|invading"
        "|conquer|conquers|conquering|capture|captures|capturing|grab|smash|crush|nuke|storm"
        "|strike|rush|assault|sweep|clear|take over|take down|take back|retake|go after|kill"
        "|kills|killing|eliminate|eliminating|finish|finishing|knock|knocking|wipe|wiping|smack"
        "|poke|crack|whack|slam|bash|stomp|punch|ram|raid|charge|destroy|wreck|flatten|steamroll"
        "|overrun|snag|nab|steal|snipe|seize|annex|claim|occupy|bomb|blast|defeat|murder|eat"
        "|bonk|clap|pop|tap|target|challenge|engage|go for|going for|have a go at|mop up|kick"
        "|bulldoze|whoop|took|take a shot at|takes a shot at|take on|takes on|try for"
        "|have a crack at",
        "contra": "contre|contro|kontra|gegen|tegen|mot|mod|vastaan|przeciw|przeciwko|proti"
        "|protiv|ellen|împotriva|karşı|против|проти|срещу|εναντίον|κατά",
    },
    Role.STEP: {"->": ">|-|/|→|⇒|⟶|➡|➔|➜|▶|»"},
    Role.THEN: {
        ",": "",
        "and": "&|n|und|et|y",
        "then": "next|followed by|after that|afterwards|carry on|carries on|carrying on|continue"
        "|continues|continuing|press on|onward|onwards|dann|puis|poi|luego",
    },
    Role.OPEN: {"(": "[|{"},
    Role.CLOSE: {")": "]|}"},
    Role.ATTACKER: {"attackers": "atts|atks", "attacker": "att|atk|atck|offence|offense"},
    Role.DEFENDER: {
        "defenders": "defs",
        "defender": "d|def|defence|defense|defend|defends|defending|hold|holds|holding|but hold",
    },
    Role.BY: {"attacked by": "attacked with|attacked from|hit by|invaded by|<-|←|⬅"},
    Role.MINE: {
        "with": "w|w /|using|use|but with|but use|but using|slider|mit|avec|con|com|met|med",
        "from": "frm|out of|off of",
        "my": "our|i have|ive|i got|ive got|i have got|we have",
    },
    Role.THEIRS: {
        "their": "his|her|he|hes|she|shes|they|enemy|enemies|enemys|opponent|opponents|opp",
        "held by": "defended by|guarded by",
    },
    Role.ATTACKS: {"attack": "attacks|attacking|attacked|attak|atack|attck"},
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
    Role.BALANCE: {
        "balanced": "bb|balanced blitz|balance blitz|balanced dice",
        "true random": "tr|fair dice|manual|manually|manual dice|manual roll|manual rolls",
    },
    Role.TOURNAMENT: {"tournament": "torneo"},
    Role.CHANCE: {
        "certain": "guaranteed|guarantee|for sure",
        "50": "coinflip|coin flip|coin toss|toss up|tossup|even odds|even chance|fifty fifty",
    },
    Role.STOP: {
        "keep": "keeping|keeps|leave|leaving|leaves|hold back|dont go below|not below"
        "|never below|never go below|dont drop below|all but|all except|everything but|but keep"
        "|but leave|everything except|save|saving|reserve|but save|but keeping|but leaving",
        "stop": "stopping|stops|but stop|bail|bail out|quit|halt|abort|give up|back off|back out"
        "|call it off|cut it off",
        "until": "till|til|untill|im down to|i am down to|me down to|i drop to|i fall to"
        "|i get down to|i go down to",
        "retreat": "retreating|retreats|withdraw|pull out",
        "down to": "downto|down|reduce to|weaken to",
        "lose": "losing|max loss|max losses|dont lose more than|lose no more than",
    },
    Role.DICE: {"dice": "die|dices"},
    Role.SETTING: {"rounds": "round|times", "exponent": "", "firepower": ""},
    Role.PLUS: {"+": "plus"},
    Role.FRONT: {";": ""},
    Role.END: {"end": ""},
    Role.MANY: {"1": "ones|singles", "2": "twos", "3": "threes", "4": "fours", "5": "fives"},
    Role.LAND: {"territories": "territorys|terrs|terr|ters|countries|lands|regions|tiles|spots"},
    Role.SHARE: {
        "rest": "remainder|others|other|leftover|leftovers",
        "half": "",
        "each": "apiece|both|each of",
        "split": "evenly|even|equally|spread|divide",
        "across": "over|among|between|spread over|spread across|spread on",
        "more": "another|extra",
        "fewer": "less|remove|minus",
    },
    Role.VIA: {"via": "through|thru|by way of"},
    Role.ONCE: {"once": "one time|single roll|single round|one throw"},
    Role.NOT: {
        "without": "w / o|wo|no|not|dont|never|except|but not|anything but|instead of"
        "|rather than|skip|avoid|wait",
    },
    Role.MOVE: {
        "move": "mv|moves|moving|advance|advancing|send|sending|bring|march|shift|transfer|push"
        "|pull|give|sends|slide|shuffle|shove|relocate|evacuate|walk|bump",
        "fortify": "fortifying|reinforce",
    },
    Role.PLACE: {
        "place": "placing|put|puts|chuck|stick|plop|plonk|pile|toss|load|boost|top up|beef up"
        "|add|deploy|drop|dump|draft|reinforcements",
    },
    Role.TRADE: {
        "trade": "trading|sell|spend|cash|cashing|turn in|hand in|set in|redeem|exchange|swap|play",
    },
    Role.CARD: {
        "cards": "card|set|hand",
        "wild": "wilds|joker|jokers|wildcard|wildcards",
        "cavalry": "cav|cavs|calvary|horse|horses",
        "artillery": "art|arts|arty|cannon|cannons|canon|canons",
    },
    Role.GOAL: {
        "break": "breaking|bust|deny|spoil|ruin|disrupt|mess up",
        "borders": "border|protect|protecting|secure|survive|turtle|weak spot|weakest|guard"
        "|threats|threat|safe|danger",
        "mission": "missions|objective",
    },
    Role.FILLER: {
        "armies": "army|troops|troop|units|unit|men|guys|dudes|tanks|lads|boys|bois|peeps|pieces"
        "|troopers|armeen|truppen|armées|troupes|armate|carri|tropas|ejércitos|legers",
        "infantry": "inf|infs|soldier|soldiers",
        "a": "",
        "at": "on|for|ammo",
    },
    Role.CHATTER: {
        "i": "im|we",
        "me": "us|mine",
        "him": "them|theirs",
        "odds": "my odds|chance|chances|my chance|my chances|probability|prob|likely|%|calc"
        "|calculate|what|whats|what about|how|how many|how much|how many attackers"
        "|how many defenders|need|needed|enough|win|wins|winning|to win|where|which|why|whether"
        "|ods|oods|shot|shots|hope|likelihood|percent|percentage|pct|worth|worth it|doable"
        "|possible|how big|how large|what r|wat|wut|hows|wheres|needs|require|required|advice"
        "|advise|help|plan|route|way|strategy|strat|ideas|idea|tips|suggest|thoughts|good odds"
        "|check|see|look|tell|think|know|able|able to|who|safe to|risky|dangerous",
        "can": "could|should|would|shall|shud|might|maybe|idk|wish|did|was|were|do i|do we",
        "all": "everything|everyone|everybody|all in|all out|whole|full|entire|the lot|full send"
        "|send it|all the way|yolo",
        "blitz": "roll|rolls|fight|battle|go|going|lets|auto"
        "|to the death|to the end|until the end|until dead|till dead|til dead|till the end"
        "|do or die|keep attacking|keep going|keep rolling|until i win|till i win|dont stop"
        "|max dice|full dice|all dice|roll it|roll em|roll them|gogo|gogogo|leeroy"
        "|blitzing|rolling|fighting|whatever it takes|no mercy|no matter what|go for it",
        "please": "pls|plz|thanks|thx|ty|ok|okay|hey|now|lol|again|asap|quick|gonna|wanna|want"
        "|want to|id like to|ill|try|try to|gimme|give me|show|show me|tell me"
        "|thank you|cheers|ta|tysm|plox|kk|okey|alright|aight|yes|yeah|yep|yup|sure|yo|hi|hello"
        "|oh|ah|ugh|um|uh|hmm|hm|lmao|haha|hehe|gg|gl|ez|omg|wtf|damn|bro"
        "|bruh|dude|mate|man|buddy|bot|sir|rn|atm|btw|tbh|imo|anyway|well|still|really"
        "|pretty|very|quickly|fast|real quick|right now|right away|today|finally|straight"
        "|directly|let|lemme|let me|imma|ima|gotta|have to|like|guess|suppose|reckon|i think"
        "|time to|you|your|good|decent|nice|cool|fine|any|these|those|thats|theres"
        "|been|ever|so|id|wants|trying|can you|could you|would you|will you|for a card"
        "|for the card|for my card|for card",
        "biggest": "big|bigger|largest|main|strongest|fat",
        "in": "",
        "has": "have|had|got|=",
        "of": "",
        "total": "in total|in all|altogether|make it",
        "best": "best way|best way to|best route|best path|best move|highest|easy|easiest|safest"
        "|cheapest",
        "the": "an|is|are|am|be|do|does|will|em|that|this|stack|stacks"
        "|territory|rule|rules|mode|risk|line|only|just|but only|but just|get|gets|getting"
        "|this turn|bonus|continent|country|forward|forwards|ahead|up|about",
        "it": "its|there|here",
        "out": "off",
        "if": "when",
        "oops": "whoops|sorry|sry|actually|instead",
        "meant": "mean|wanted|nah",
        "first": "",
        "also": "too|as well",
    },
    Role.LEFT: {
        "left": "remain|remains|remaining|behind|stay|stays|staying",
        "back": "back home",
        "max": "maximum|most|as many as possible",
        "min": "as few as possible|as little as possible|minimum|fewest|least|bare minimum",
        "home": "",
        "at least": "at most|or less",
    },
}

# The table's words come before territories' names, so that `in` is never India. These are the
# exceptions, as a pattern: Congo, Yakutsk, and the likes of `w us` and `no am`.
NAMES_FIRST = r"con|y|(?:w|we|n|no|so) (?:us|usa|am|a|unit)|w can|no? (?:w|we|terr|territory)"

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def _numbers() -> dict[str, int]:
    numbers = {word: n for n, word in enumerate(f"zero {_UNITS} {_TEENS}".split())}
    numbers |= {"a couple": 2, "a couple of": 2, "a dozen": 12}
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


def down_to_defenders(count: int) -> str:
    """How `down to` is offered. Bare, it is easily taken to be about the player's own stack."""
    return f"down to {count} {'defender' if count == 1 else 'defenders'}"
