ALTER TABLE entries ADD COLUMN move TEXT NOT NULL DEFAULT ''; -- on a board, the deal included

-- `/forget me` can start a turn in a channel where the bot may not speak until it is spoken to.
ALTER TABLE games ADD COLUMN untold INTEGER; -- that turn's number, until it has been announced
ALTER TABLE games ADD COLUMN told INTEGER NOT NULL DEFAULT 0; -- when the last such turn was

-- A board game's players. In order of `joined` they are seats 0, 1, 2… None goes after the deal.
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    joined INTEGER NOT NULL,
    player TEXT NOT NULL, -- '' once forgotten
    name TEXT NOT NULL,
    alias TEXT NOT NULL, -- that name as an @name
    PRIMARY KEY (game, joined)
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_seat_each ON seats (player, game) WHERE player != '';

CREATE UNIQUE INDEX one_deal ON entries (game) WHERE kind = 'deal';

-- Nothing is appended if somebody has joined or left since `deal 3 seats` was written.
CREATE TRIGGER deal_to_those_seated BEFORE INSERT ON entries WHEN NEW.kind = 'deal'
BEGIN
    SELECT RAISE(IGNORE)
    WHERE NEW.move != printf('deal %d seats', (SELECT count(*) FROM seats WHERE game = NEW.game));
END;

-- A player can be attacked, and asked about by name, before their first move.
CREATE TRIGGER know_those_seated AFTER INSERT ON entries WHEN NEW.kind = 'deal'
BEGIN
    INSERT INTO players (player, server, channel, name, alias, since, time, claim)
    SELECT player, NEW.server, NEW.channel, name, alias, NEW.number, NEW.time,
        (SELECT seat.alias WHERE NOT EXISTS (
            SELECT 1 FROM players
            WHERE server = NEW.server AND channel = NEW.channel AND claim = seat.alias
        ) AND NOT EXISTS (
            SELECT 1 FROM seats
            WHERE game = seat.game AND alias = seat.alias AND joined < seat.joined))
    FROM seats AS seat WHERE game = NEW.game AND player != ''
    ON CONFLICT DO NOTHING;
END;
