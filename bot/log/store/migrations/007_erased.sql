-- A writer may have read a board or a battle just before one of its players was erased. What it
-- would append then names somebody whom the log no longer has there, so nothing is appended, and
-- the writer reads again. Erased ids are kept nowhere, so this is how they are known.

-- On a board, a move's player and its defenders have had a seat in the game, or are computers.
CREATE TRIGGER name_only_those_seated BEFORE INSERT ON entries
WHEN NEW.kind IN ('move', 'invade')
BEGIN
    SELECT RAISE(IGNORE) FROM (
        SELECT NEW.player AS named
        UNION ALL SELECT NEW.defender
        UNION ALL SELECT json_extract(value, '$[0]') FROM json_each(NEW.new_shares))
    WHERE named != '' AND named NOT GLOB 'bot:*'
        AND NOT EXISTS (SELECT 1 FROM seats WHERE game = NEW.game AND player = named)
        AND NOT EXISTS (SELECT 1 FROM entries INDEXED BY seat_changes
            WHERE game = NEW.game AND kind = 'seat' AND player = named AND move GLOB '* taken');
END;

-- A battle's step has a defender only while the battle's opening has.
CREATE TRIGGER name_only_the_battles_defender BEFORE INSERT ON entries
WHEN NEW.battle IS NOT NULL AND NEW.defender != ''
BEGIN
    SELECT RAISE(IGNORE) FROM entries
    WHERE server = NEW.server AND channel = NEW.channel AND number = NEW.battle AND defender = '';
END;
