#!lua flags=no-writes
-- KEYS: a queue's due times in each shard. ARGV: the time, and the most to give from each.
local found = {}
for index, times in ipairs(KEYS) do
  found[index] = redis.call('ZRANGEBYSCORE', times, '-inf', ARGV[1], 'LIMIT', 0, ARGV[2])
end
return found
