-- A turn's last quarter counts only while the bot can be reached, and pauses are rationed.
ALTER TABLE games ADD COLUMN looked INTEGER NOT NULL DEFAULT 0; -- its time is accounted for up to here
ALTER TABLE games ADD COLUMN scheduled INTEGER NOT NULL DEFAULT 0; -- the `version` at that look
ALTER TABLE games ADD COLUMN reminders INTEGER NOT NULL DEFAULT 0; -- shown in the current turn
ALTER TABLE games ADD COLUMN paused_by TEXT NOT NULL DEFAULT ''; -- a seat's number, or 'moderators'
ALTER TABLE games ADD COLUMN pause_limit INTEGER NOT NULL DEFAULT 1209600000; -- how long it may last
ALTER TABLE games ADD COLUMN pauses TEXT NOT NULL DEFAULT '{}'; -- JSON: the time that each has used

UPDATE games SET looked = strftime('%s') * 1000, scheduled = version, reminders = reminded
WHERE due IS NOT NULL;
