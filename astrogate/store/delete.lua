-- Deletes a whole campaign at once. A commit that comes later finds no version, and writes nothing.
--
-- KEYS  the sorted sets that list campaigns, then the campaign's own keys
-- ARGV  1 the campaign, 2 how many sorted sets there are, 3 the channel for its changes

local sets = tonumber(ARGV[2])
redis.call('UNLINK', unpack(KEYS, sets + 1))
for i = 1, sets do redis.call('ZREM', KEYS[i], ARGV[1]) end
redis.pcall('PUBLISH', ARGV[3], '')
