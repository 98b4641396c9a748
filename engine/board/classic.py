"""The classic map. Its order fixes the deal and the cards' symbols, so the order is frozen."""

from engine.board.map import Continent, Map

# fmt: off
_CONTINENTS = (
    Continent("North America", 5, (
        "Alaska", "Northwest Territory", "Greenland", "Alberta", "Ontario", "Quebec",
        "Western United States", "Eastern United States", "Central America",
    )),
    Continent("South America", 2, (
        "Venezuela", "Peru", "Brazil", "Argentina",
    )),
    Continent("Europe", 5, (
        "Iceland", "Scandinavia", "Great Britain", "Northern Europe", "Ukraine", "Western Europe",
        "Southern Europe",
    )),
    Continent("Africa", 3, (
        "North Africa", "Egypt", "East Africa", "Congo", "South Africa", "Madagascar",
    )),
    Continent("Asia", 7, (
        "Ural", "Siberia", "Yakutsk", "Kamchatka", "Irkutsk", "Mongolia", "Japan", "Afghanistan",
        "China", "Middle East", "India", "Siam",
    )),
    Continent("Australia", 2, (
        "Indonesia", "New Guinea", "Western Australia", "Eastern Australia",
    )),
)
# fmt: on

# Each border once, under whichever of its two territories comes first.
_BORDERS = {
    "Alaska": ["Northwest Territory", "Alberta", "Kamchatka"],
    "Northwest Territory": ["Alberta", "Ontario", "Greenland"],
    "Greenland": ["Ontario", "Quebec", "Iceland"],
    "Alberta": ["Ontario", "Western United States"],
    "Ontario": ["Quebec", "Western United States", "Eastern United States"],
    "Quebec": ["Eastern United States"],
    "Western United States": ["Eastern United States", "Central America"],
    "Eastern United States": ["Central America"],
    "Central America": ["Venezuela"],
    "Venezuela": ["Peru", "Brazil"],
    "Peru": ["Brazil", "Argentina"],
    "Brazil": ["Argentina", "North Africa"],
    "Iceland": ["Scandinavia", "Great Britain"],
    "Scandinavia": ["Great Britain", "Northern Europe", "Ukraine"],
    "Great Britain": ["Northern Europe", "Western Europe"],
    "Northern Europe": ["Ukraine", "Western Europe", "Southern Europe"],
    "Ukraine": ["Southern Europe", "Ural", "Afghanistan", "Middle East"],
    "Western Europe": ["Southern Europe", "North Africa"],
    "Southern Europe": ["North Africa", "Egypt", "Middle East"],
    "North Africa": ["Egypt", "East Africa", "Congo"],
    "Egypt": ["East Africa", "Middle East"],
    "East Africa": ["Congo", "South Africa", "Madagascar", "Middle East"],
    "Congo": ["South Africa"],
    "South Africa": ["Madagascar"],
    "Ural": ["Siberia", "Afghanistan", "China"],
    "Siberia": ["Yakutsk", "Irkutsk", "Mongolia", "China"],
    "Yakutsk": ["Kamchatka", "Irkutsk"],
    "Kamchatka": ["Irkutsk", "Mongolia", "Japan"],
    "Irkutsk": ["Mongolia"],
    "Mongolia": ["Japan", "China"],
    "Afghanistan": ["China", "Middle East", "India"],
    "China": ["India", "Siam"],
    "Middle East": ["India"],
    "India": ["Siam"],
    "Siam": ["Indonesia"],
    "Indonesia": ["New Guinea", "Western Australia"],
    "New Guinea": ["Western Australia", "Eastern Australia"],
    "Western Australia": ["Eastern Australia"],
}

_ALIASES = {
    "Ukraine": ["Russia", "Eastern Europe"],
    "Siam": ["Southeast Asia"],
    "Congo": ["Central Africa"],
    "Quebec": ["Eastern Canada"],
    "Alberta": ["Western Canada"],
    "Ontario": ["Central Canada"],
    "Northwest Territory": ["North West Territory", "Northwest Territories"],
    "Western United States": ["Western US"],
    "Eastern United States": ["Eastern US"],
    "Great Britain": ["Britain", "UK"],
    "Australia": ["Oceania"],
}

# These count only in full, so that they don't make the start of another name ambiguous.
_NICKNAMES = {
    "Northwest Territory": ["NWT"],
    "Western United States": ["Western USA", "West USA", "W USA"],
    "Eastern United States": ["Eastern USA", "East USA", "E USA"],
    "Central America": ["Mexico"],
    "Brazil": ["Brasil"],
    "Argentina": ["Argie"],
    "Great Britain": ["GB", "England"],
    "Scandinavia": ["Scandy"],
    "Northern Europe": ["NEu", "NEur", "NEuro", "Germany"],
    "Western Europe": ["WEu", "WEur", "WEuro", "France", "Spain"],
    "Southern Europe": ["SEu", "SEur", "SEuro", "Italy"],
    "North Africa": ["NAf", "NAfr"],
    "East Africa": ["EAf", "EAfr"],
    "South Africa": ["SAf", "SAfr"],
    "Afghanistan": ["Afghani", "Afgan"],
    "Siam": ["Thailand", "SE Asia"],
    "New Guinea": ["NG", "PNG", "Papua", "Papua New Guinea"],
    "Western Australia": ["West Aussie", "W Aussie", "West Oz", "W Oz"],
    "Eastern Australia": ["East Aussie", "E Aussie", "East Oz", "E Oz"],
    "Australia": ["Aussie", "Oz"],
}

_LABELS = {
    "Northwest Territory": "NW Terr.",
    "Western United States": "W. US",
    "Eastern United States": "E. US",
    "Central America": "C. America",
    "Great Britain": "Britain",
    "Northern Europe": "N. Europe",
    "Western Europe": "W. Europe",
    "Southern Europe": "S. Europe",
    "Middle East": "Mid. East",
    "North Africa": "N. Africa",
    "East Africa": "E. Africa",
    "South Africa": "S. Africa",
    "New Guinea": "N. Guinea",
    "Western Australia": "W. Aus.",
    "Eastern Australia": "E. Aus.",
}

CLASSIC_MAP = Map(
    _CONTINENTS,
    [(one, other) for one, others in _BORDERS.items() for other in others],
    _ALIASES,
    _LABELS,
    _NICKNAMES,
    name="classic",
)

# The missions of continents: those that are named, and how many more of the holder's choice.
CLASSIC_MISSIONS = (
    (("Asia", "South America"), 0),
    (("Asia", "Africa"), 0),
    (("North America", "Africa"), 0),
    (("North America", "Australia"), 0),
    (("Europe", "Australia"), 1),
    (("Europe", "South America"), 1),
)
