-- The Discord bot's writes. Each is safe to repeat.
--
-- ARGV  1 what to do, then that function's own arguments

local does = {}

-- KEYS ties, their version. ARGV the campaign, the tie as it was read, the new one or '', a version
function does.save(campaign, old, new, version)
  local current = redis.call('HGET', KEYS[1], campaign) or ''
  if current ~= old then return current == new and 1 or 0 end
  if new == '' then redis.call('HDEL', KEYS[1], campaign) else redis.call('HSET', KEYS[1], campaign, new) end
  redis.call('SET', KEYS[2], version)
  return 1
end

-- KEYS the lease. ARGV this copy, how long it lasts in milliseconds, or 0 to give it up
function does.lead(copy, ms)
  if (redis.call('GET', KEYS[1]) or copy) ~= copy then return 0 end
  if ms == '0' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], copy, 'PX', ms) end
  return 1
end

-- KEYS the cursor, then an outbox for each post. ARGV the cursor as it was read, the new one,
-- the most that an outbox keeps, for how many seconds, then the posts
function does.queue(old, new, most, seconds)
  if (redis.call('GET', KEYS[1]) or '') ~= old then return 0 end
  redis.call('SET', KEYS[1], new)
  for i = 2, #KEYS do
    redis.call('RPUSH', KEYS[i], ARGV[i + 4])
    redis.call('LTRIM', KEYS[i], -most, -1)
    redis.call('EXPIRE', KEYS[i], seconds)
  end
  return 1
end

-- KEYS when the logins so far are paid off. ARGV milliseconds a login, how many may come at once,
-- '1' to count one. Reply how many milliseconds to wait, or 0
function does.log_in(cost, burst, counts)
  local now = redis.call('TIME')[1] * 1000
  local paid_off = math.max(now, tonumber(redis.call('GET', KEYS[1]) or 0)) + cost
  local wait = paid_off - now - burst * cost
  if wait > 0 then return wait end
  if counts == '1' then redis.call('SET', KEYS[1], paid_off, 'PX', paid_off - now) end
  return 0
end

return does[ARGV[1]](unpack(ARGV, 2, math.min(#ARGV, 5)))
