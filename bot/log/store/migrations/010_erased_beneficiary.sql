-- As for its defender: a battle's step has a beneficiary only while the battle's opening has.
CREATE TRIGGER name_only_the_battles_beneficiary BEFORE INSERT ON entries
WHEN NEW.battle IS NOT NULL AND NEW.beneficiary != ''
BEGIN
    SELECT RAISE(IGNORE) FROM entries
    WHERE server = NEW.server AND channel = NEW.channel AND number = NEW.battle
        AND beneficiary = '';
END;
