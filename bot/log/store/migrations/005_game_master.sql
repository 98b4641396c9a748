-- What bot/log/seals.py describes. `/forget` empties all of these but the seal.
ALTER TABLE entries ADD COLUMN seal TEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN salt TEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN beneficiary TEXT NOT NULL DEFAULT ''; -- a key, as `defender` is
ALTER TABLE entries ADD COLUMN items TEXT NOT NULL DEFAULT ''; -- of a draw, as a JSON list

ALTER TABLE entries ADD COLUMN nth INTEGER; -- of a turn's orders, from 1

CREATE INDEX entries_by_beneficiary ON entries (beneficiary) WHERE beneficiary != '';
CREATE INDEX items_with_mentions ON entries (items) WHERE instr(items, '@');

-- `faces` is now written as a JSON list. Older rows keep their digit for each die.
