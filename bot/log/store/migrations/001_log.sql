CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused: a roll in flight names its game by id
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    player TEXT NOT NULL,
    player_name TEXT NOT NULL,
    seed BLOB NOT NULL,
    started INTEGER NOT NULL,
    first INTEGER NOT NULL,
    ended INTEGER,
    last INTEGER
);
CREATE INDEX games_by_place ON games (server, channel);
CREATE INDEX games_by_player ON games (player);
CREATE UNIQUE INDEX one_running_game ON games (server, channel) WHERE ended IS NULL;

-- WITHOUT ROWID keeps a channel's entries side by side on disk.
CREATE TABLE entries (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    number INTEGER NOT NULL,
    time INTEGER NOT NULL,
    interaction INTEGER,
    kind TEXT NOT NULL,
    player TEXT NOT NULL,
    player_name TEXT NOT NULL,
    defender TEXT NOT NULL,
    line TEXT NOT NULL,
    note TEXT NOT NULL,
    battle INTEGER,
    follows INTEGER,
    voids INTEGER,
    game INTEGER REFERENCES games,
    seed BLOB,
    nonce INTEGER,
    attacker_losses INTEGER NOT NULL,
    defender_losses INTEGER NOT NULL,
    -- The rest follows from the dice. It is kept so that sums need no replay.
    chance REAL, -- of the way in which the fight ended, if it did
    rounds INTEGER NOT NULL,
    luck REAL NOT NULL, -- the attacker's
    variance REAL NOT NULL,
    a1 INTEGER, a2 INTEGER, a3 INTEGER, a4 INTEGER, a5 INTEGER, a6 INTEGER, -- faces thrown
    d1 INTEGER, d2 INTEGER, d3 INTEGER, d4 INTEGER, d5 INTEGER, d6 INTEGER,
    PRIMARY KEY (server, channel, number),
    FOREIGN KEY (server, channel, follows) REFERENCES entries,
    FOREIGN KEY (server, channel, voids) REFERENCES entries
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_entry_an_interaction ON entries (interaction) WHERE interaction IS NOT NULL;
CREATE UNIQUE INDEX one_next_step ON entries (server, channel, follows) WHERE follows IS NOT NULL;
CREATE UNIQUE INDEX one_void ON entries (server, channel, voids) WHERE voids IS NOT NULL;
CREATE INDEX entries_by_time ON entries (server, time);
CREATE INDEX entries_by_player ON entries (player, server, channel, number);
CREATE INDEX entries_by_defender ON entries (defender) WHERE defender != '';
CREATE INDEX entries_by_game ON entries (game) WHERE game IS NOT NULL;
CREATE INDEX notes_with_mentions ON entries (note) WHERE instr(note, '@');

-- Holds a row from an erasure until the file has been rewritten without what was erased.
CREATE TABLE unswept (since INTEGER NOT NULL);
