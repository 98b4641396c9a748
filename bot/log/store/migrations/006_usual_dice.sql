-- The players whose questions are about Balanced Blitz unless they say otherwise, on every server.
CREATE TABLE balanced_players (player TEXT PRIMARY KEY) WITHOUT ROWID;
