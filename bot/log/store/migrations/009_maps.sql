-- A game's own copy of its map, as canonical text. It is '' for the classic map, which never changes.
ALTER TABLE games ADD COLUMN map TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN random_map INTEGER NOT NULL DEFAULT 0; -- it was made for this game

-- In a game of teams, from 0. Seats are numbered in the order of `side`, and then of `joined`.
ALTER TABLE seats ADD COLUMN side INTEGER; -- NULL: none has been picked

-- The maps that a server's players have added.
CREATE TABLE maps (
    server INTEGER NOT NULL,
    key TEXT NOT NULL, -- the name's letters and digits, in lower case
    name TEXT NOT NULL,
    territories INTEGER NOT NULL,
    player TEXT NOT NULL, -- who added it
    player_name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (server, key)
);
CREATE INDEX maps_by_player ON maps (player);
