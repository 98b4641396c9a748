-- What it takes to run a board game unasked. `untold` is no longer used, and `told` is now when
-- the time of the current turn runs from.
ALTER TABLE games ADD COLUMN lobby INTEGER NOT NULL DEFAULT 0; -- it has no entry, so rolls pass it by
ALTER TABLE games ADD COLUMN clocked INTEGER NOT NULL DEFAULT 0; -- 0: it began before there was one
ALTER TABLE games ADD COLUMN due INTEGER; -- when it next needs attending to; NULL once it never will
ALTER TABLE games ADD COLUMN version INTEGER NOT NULL DEFAULT 0; -- rises with whatever outdates `due`
ALTER TABLE games ADD COLUMN told_to INTEGER NOT NULL DEFAULT 0; -- the channel has heard up to this entry
ALTER TABLE games ADD COLUMN reminded INTEGER NOT NULL DEFAULT 0; -- in the current turn
ALTER TABLE games ADD COLUMN paused INTEGER; -- since when
ALTER TABLE games ADD COLUMN muted INTEGER NOT NULL DEFAULT 0; -- the bot may not post there unasked
ALTER TABLE games ADD COLUMN run_message INTEGER; -- while computers play: the message of their turns,
ALTER TABLE games ADD COLUMN run_after INTEGER; -- and the entry after which they began
ALTER TABLE games ADD COLUMN result TEXT; -- JSON, once it is over

ALTER TABLE entries ADD COLUMN paid TEXT NOT NULL DEFAULT ''; -- by a trade

UPDATE games SET
    due = 0,
    lobby = NOT EXISTS (SELECT 1 FROM entries WHERE game = games.id),
    told_to = coalesce((SELECT max(number) FROM entries WHERE game = games.id AND move != ''), 0)
        - (untold IS NOT NULL)
WHERE ended IS NULL AND rules LIKE 'board%';

CREATE INDEX games_by_due ON games (due) WHERE due IS NOT NULL;
CREATE INDEX games_to_attend ON games (server, channel) WHERE due IS NOT NULL;

-- A move and the note that something may be owed for it are one commit. Whoever made the move has
-- three seconds to attend to that, before the clock does.
CREATE TRIGGER attend_after_a_move AFTER INSERT ON entries WHEN NEW.move != ''
BEGIN
    UPDATE games SET due = NEW.time + 3000, version = version + 1, lobby = 0 WHERE id = NEW.game;
END;

CREATE TRIGGER roll_beside_a_lobby AFTER INSERT ON entries WHEN NEW.game IS NULL
BEGIN
    UPDATE games SET first = NEW.number + 1
    WHERE server = NEW.server AND channel = NEW.channel AND ended IS NULL AND lobby;
END;

-- Nothing is appended if the lobby's options have changed since the deal was written.
CREATE TRIGGER deal_by_the_options BEFORE INSERT ON entries WHEN NEW.kind = 'deal'
BEGIN
    SELECT RAISE(IGNORE) WHERE NEW.line != (SELECT rules FROM games WHERE id = NEW.game);
END;

-- `seats` stays as it was at the deal. These entries say who has taken a seat since.
CREATE INDEX seat_changes ON entries (game) WHERE kind = 'seat';
CREATE INDEX seat_changes_by_player ON entries (player) WHERE kind = 'seat';
