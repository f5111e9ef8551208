-- What the page shows of Total Annihilation and Kingdoms alone.

INSERT INTO item
SELECT 'remarks', install, json_array('damage', 'An empty cell takes the default.')
FROM target JOIN installs USING (install)
WHERE game IN ('ta', 'tak') AND target = 'default' AND rank <= 14;
