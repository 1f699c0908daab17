#!lua
-- KEYS: the counter, and a mark that this addition has been made. ARGV: the amount, and their lives.
local made = redis.call('GET', KEYS[2])
if made then return tonumber(made) end
local total = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('PEXPIREAT', KEYS[1], ARGV[2])
redis.call('SET', KEYS[2], total, 'PX', ARGV[3])
return total
