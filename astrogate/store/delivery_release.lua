-- Gives up a campaign's lease.
--
-- KEYS  outbox, sending, senders, records
-- ARGV  1 the campaign, 2 the holder
--       3 when a sender must next look, in real milliseconds, or '' to wait for an event
--       4 the version that the holder last read, or '' if that does not matter
-- Reply 1, or nil if the campaign has changed since, and the lease is kept

local campaign = ARGV[1]
if redis.call('HGET', KEYS[3], campaign) ~= ARGV[2] then return 1 end
-- A reply that told of a change may have been lost, so the version is checked too.
if ARGV[4] ~= '' and redis.call('HGET', KEYS[4], '~version') ~= ARGV[4] then return nil end

redis.set_repl(redis.REPL_NONE)
redis.call('HDEL', KEYS[3], campaign)
if ARGV[3] == '' then
  redis.call('ZREM', KEYS[2], campaign)
else
  redis.call('ZADD', KEYS[2], ARGV[3], campaign)
  -- Senders never sleep longer than a second.
  if ARGV[3] / 1000 < redis.call('TIME')[1] + 2 then redis.pcall('PUBLISH', KEYS[1], '') end
end
return 1
