-- The columns are added without rewriting a row, so this is quick on a long log.
ALTER TABLE entries ADD COLUMN faces TEXT NOT NULL DEFAULT ''; -- of plain dice, a digit each
ALTER TABLE entries ADD COLUMN player_alias TEXT NOT NULL DEFAULT ''; -- `player_name` as an @name
ALTER TABLE entries ADD COLUMN new_shares TEXT; -- only on its way into `shares`
DROP INDEX entries_by_time; -- a server's log is read channel by channel

-- Everybody who has made an entry in a channel.
CREATE TABLE players (
    player TEXT NOT NULL,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    name TEXT NOT NULL, -- their latest
    alias TEXT NOT NULL, -- that name as an @name
    since INTEGER NOT NULL, -- the entry from which they have had it
    time INTEGER NOT NULL, -- of their latest entry
    -- The @name that they arrived under, if they were the first to. Attacks on it were on them.
    -- A later change of nickname never moves it.
    claim TEXT,
    PRIMARY KEY (player, server, channel)
) WITHOUT ROWID;

INSERT INTO players
SELECT span.player, span.server, span.channel, latest.player_name, alias(latest.player_name),
    iif(arrival.player_name = latest.player_name, span.first, span.last), latest.time,
    iif(row_number() OVER namesakes = 1, alias(arrival.player_name), NULL)
FROM (
    SELECT player, server, channel, min(number) AS first, max(number) AS last
    FROM entries INDEXED BY entries_by_player WHERE player > '' GROUP BY player, server, channel
) AS span
CROSS JOIN entries AS arrival
    ON (arrival.server, arrival.channel, arrival.number) = (span.server, span.channel, span.first)
CROSS JOIN entries AS latest
    ON (latest.server, latest.channel, latest.number) = (span.server, span.channel, span.last)
WINDOW namesakes AS
    (PARTITION BY span.server, span.channel, alias(arrival.player_name) ORDER BY span.first);

CREATE INDEX players_by_time ON players (server, channel, time);
CREATE INDEX players_by_alias ON players (server, channel, alias);
CREATE UNIQUE INDEX one_claim ON players (server, channel, claim);

CREATE TRIGGER know_the_player AFTER INSERT ON entries WHEN NEW.player != ''
BEGIN
    INSERT INTO players VALUES (
        NEW.player, NEW.server, NEW.channel, NEW.player_name, NEW.player_alias, NEW.number,
        NEW.time,
        (SELECT NEW.player_alias WHERE NOT EXISTS (
            SELECT 1 FROM players
            WHERE server = NEW.server AND channel = NEW.channel AND claim = NEW.player_alias)))
    ON CONFLICT (player, server, channel) DO UPDATE SET
        since = iif(alias = excluded.alias, since, excluded.since),
        name = excluded.name, alias = excluded.alias, time = excluded.time;
END;

-- A row for each territory of a path that has no one defender. Its entry's `defender` is ''.
CREATE TABLE shares (
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    number INTEGER NOT NULL,
    territory INTEGER NOT NULL, -- from 0
    defender TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    luck REAL NOT NULL, -- the attacker's, as in `entries`
    variance REAL NOT NULL,
    d1 INTEGER, d2 INTEGER, d3 INTEGER, d4 INTEGER, d5 INTEGER, d6 INTEGER,
    PRIMARY KEY (server, channel, number, territory),
    FOREIGN KEY (server, channel, number) REFERENCES entries ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX shares_by_defender ON shares (defender) WHERE defender != '';

-- So one statement appends an entry and its shares.
CREATE TRIGGER share_out AFTER INSERT ON entries WHEN NEW.new_shares IS NOT NULL
BEGIN
    INSERT INTO shares
    SELECT NEW.server, NEW.channel, NEW.number, key,
        json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]'),
        json_extract(value, '$[3]'), json_extract(value, '$[4]'), json_extract(value, '$[5]'),
        json_extract(value, '$[6]'), json_extract(value, '$[7]'), json_extract(value, '$[8]'),
        json_extract(value, '$[9]')
    FROM json_each(NEW.new_shares);
    UPDATE entries SET new_shares = NULL
    WHERE server = NEW.server AND channel = NEW.channel AND number = NEW.number;
END;

-- When each defender was last notified.
CREATE TABLE pings (
    player TEXT NOT NULL,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    time INTEGER NOT NULL,
    PRIMARY KEY (player, server, channel)
) WITHOUT ROWID;
