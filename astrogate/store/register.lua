-- Lists a new campaign, unless the admin has already used this idempotency key.
--
-- KEYS  campaigns, the admin's request
-- ARGV  1 the campaign, 2 the request's fingerprint, or '' with no key
-- Reply the earlier request's fingerprint, or nil

if ARGV[2] ~= '' then
  local earlier = redis.call('HMGET', KEYS[2], 'campaign', 'fingerprint')
  if earlier[1] and earlier[1] ~= ARGV[1] then return earlier[2] end
  redis.call('HSET', KEYS[2], 'campaign', ARGV[1], 'fingerprint', ARGV[2])
  redis.call('EXPIRE', KEYS[2], 86400)
end
redis.call('ZADD', KEYS[1], 0, ARGV[1])
