-- Commits a batch of changes, if the campaign is still at the version that was read.
--
-- KEYS  records, entries, replies, reply_ages, commits, rates, next_writer, due, outbox
-- ARGV  1 the campaign, 2 the version read
--       3 this commit's id, never used before, which becomes the version, 4 the writer
--       5 when a worker must next look, in real milliseconds, or ''
--       6 the channel that tells waiting requests of a change
--       7 '1' if webhooks have something to send
--       8 to 12 how many arguments follow for: records to set, records to delete,
--       entries to add, entries to remove, replies to keep
-- Reply the time in microseconds, or nil on a conflict

local time = redis.call('TIME')
local microseconds = time[1] * 1000000 + time[2]
local now = math.floor(microseconds / 1000)
local campaign, id, writer = ARGV[1], ARGV[3], ARGV[4]
local DAY = 86400000

-- A writer makes one commit at a time, so its last id tells a repeat after a lost reply.
if redis.call('HGET', KEYS[5], writer) == id then return microseconds end
if redis.call('HGET', KEYS[1], '~version') ~= ARGV[2] then return nil end
local reserver = redis.call('GET', KEYS[7])
if reserver and reserver ~= writer then return nil end

-- A full Redis refuses a script's first write or none, so nothing is ever half done.
redis.call('HSET', KEYS[1], '~version', id)
redis.call('HSET', KEYS[5], writer, id)
redis.call('PEXPIRE', KEYS[5], 600000)
if reserver then redis.call('DEL', KEYS[7]) end

local next_argument = 13
local function apply_next(command, key, count)
  apply(command, key, next_argument, next_argument + count - 1)
  next_argument = next_argument + count
end
apply_next('HSET', KEYS[1], ARGV[8])
apply_next('HDEL', KEYS[1], ARGV[9])
apply_next('ZADD', KEYS[2], ARGV[10])
apply_next('ZREM', KEYS[2], ARGV[11])

if ARGV[12] ~= '0' then
  local old = redis.call('ZRANGEBYSCORE', KEYS[4], 0, now, 'LIMIT', 0, 100)
  if #old > 0 then
    redis.call('HDEL', KEYS[3], unpack(old))
    redis.call('ZREM', KEYS[4], unpack(old))
  end
  for i = next_argument, #ARGV, 2 do redis.call('ZADD', KEYS[4], now + DAY, ARGV[i]) end
  apply_next('HSET', KEYS[3], ARGV[12])
  redis.call('PEXPIRE', KEYS[3], DAY)
  redis.call('PEXPIRE', KEYS[4], DAY)
end

-- The commit stands by now, so a message that cannot be sent must not fail it. Listeners also poll.
if ARGV[5] == '' then
  redis.call('ZREM', KEYS[8], campaign)
elseif redis.call('ZADD', KEYS[8], 'CH', ARGV[5], campaign) == 1 and ARGV[5] - now < 1000 then
  -- Timekeepers never sleep longer than a second.
  redis.pcall('PUBLISH', KEYS[8], '')
end
redis.pcall('PUBLISH', ARGV[6], '')
if ARGV[7] == '1' then
  redis.call('ZADD', KEYS[9], 'NX', now, campaign)
  redis.pcall('PUBLISH', KEYS[9], '')
end
return microseconds
