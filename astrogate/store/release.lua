-- Gives up a reservation that led to no commit.
--
-- KEYS  next_writer
-- ARGV  1 the writer

redis.set_repl(redis.REPL_NONE)
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
