-- Renews a sender's leases, and leases campaigns that have new events or a retry due.
--
-- KEYS  outbox, sending, senders
-- ARGV  1 the sender, 2 the holder's name for new leases, which starts with the sender's
--       3 the lease in milliseconds, 4 how many to take
--       5... pairs of a campaign and its holder, to renew
-- Reply {microseconds, milliseconds until one is due, taken, the sender's own that changed, lost}

local time = redis.call('TIME')
local microseconds = time[1] * 1000000 + time[2]
local now = math.floor(microseconds / 1000)
local sender, ends, most = ARGV[1], now + ARGV[3], tonumber(ARGV[4])
local taken, changed, lost = {}, {}, {}

-- Leases are not worth a sync: a Redis that loses them also finds the campaigns back in the
-- outbox. A full Redis lets a script go on that begins by deleting.
redis.set_repl(redis.REPL_NONE)
redis.call('ZREM', KEYS[2], '')

for i = 5, #ARGV, 2 do
  if redis.call('HGET', KEYS[3], ARGV[i]) == ARGV[i + 1] then
    redis.call('ZADD', KEYS[2], ends, ARGV[i])
  else
    lost[#lost + 1] = ARGV[i]
  end
end

local function take(campaign)
  redis.call('ZREM', KEYS[1], campaign)
  redis.call('ZADD', KEYS[2], ends, campaign)
  redis.call('HSET', KEYS[3], campaign, ARGV[2])
  taken[#taken + 1] = campaign
end

for _, campaign in ipairs(redis.call('ZRANGEBYSCORE', KEYS[2], '-inf', now, 'LIMIT', 0, most)) do
  take(campaign)
end
for _, campaign in ipairs(redis.call('ZRANGE', KEYS[1], 0, 999)) do
  local holder = redis.call('HGET', KEYS[3], campaign)
  if not holder then
    if #taken < most then take(campaign) end
  elseif holder:sub(1, #sender) == sender then
    redis.call('ZREM', KEYS[1], campaign)
    changed[#changed + 1] = campaign
  end
end

local earliest = tonumber(redis.call('ZRANGE', KEYS[2], 0, 0, 'WITHSCORES')[2]) or ends
return {microseconds, #taken == most and 0 or earliest - now, taken, changed, lost}
