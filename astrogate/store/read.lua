-- Reads records, and one page of an index, at one version of a campaign.
--
-- KEYS  records, entries, replies, reply_ages, commits, rates, next_writer
-- ARGV  1 the address of a token to count this request against, or ''
--       2 the requests a minute that it may make
--       3 a writer that reserves the next commit, or ''
--       4, 5 the bounds of the page in the order of reading, or ''
--       6 its size, negative to read backwards
--       7... addresses
-- Reply {version, microseconds, milliseconds to wait, records, entries, their records},
--       or nil for a campaign or token that does not exist

local values = redis.call('HMGET', KEYS[1], '~version', unpack(ARGV, 7))
local version = table.remove(values, 1)
if not version then return nil end

local time = redis.call('TIME')
local microseconds = time[1] * 1000000 + time[2]
local now = math.floor(microseconds / 1000)

-- Counts and reservations are not worth a sync, and must not stop a full Redis from being read.
redis.set_repl(redis.REPL_NONE)
local token = ARGV[1]
if token ~= '' then
  if redis.call('HEXISTS', KEYS[1], token) == 0 then return nil end
  local ends = tonumber(redis.call('HGET', KEYS[6], token .. ' ends')) or 0
  if ends <= now then
    redis.pcall('HSET', KEYS[6], token, 1, token .. ' ends', now + 60000)
    redis.pcall('PEXPIRE', KEYS[6], 60000)
  elseif (tonumber(redis.pcall('HINCRBY', KEYS[6], token, 1)) or 0) > tonumber(ARGV[2]) then
    return {version, microseconds, ends - now}
  end
end
if ARGV[3] ~= '' then
  local holder = redis.call('GET', KEYS[7])
  if holder and holder ~= ARGV[3] then return {version, microseconds, 1} end
  redis.pcall('SET', KEYS[7], ARGV[3], 'PX', 500)
end

for i, value in ipairs(values) do
  local address = ARGV[6 + i]
  if not value and address:sub(1, 2) == 'r:' then
    if (tonumber(redis.call('ZSCORE', KEYS[4], address)) or 0) > now then
      values[i] = redis.call('HGET', KEYS[3], address)
    end
  end
end

local entries, listed = {}, {}
if ARGV[4] ~= '' then
  local size = tonumber(ARGV[6])
  local command = size < 0 and 'ZREVRANGEBYLEX' or 'ZRANGEBYLEX'
  entries = redis.call(command, KEYS[2], ARGV[4], ARGV[5], 'LIMIT', 0, math.abs(size))
  for i, entry in ipairs(entries) do listed[i] = entry:match('^.*\31(.*)$') end
  if #listed > 0 then listed = redis.call('HMGET', KEYS[1], unpack(listed)) end
end
return {version, microseconds, 0, values, entries, listed}
