#!lua flags=allow-oom
-- KEYS: the index records, then the indexes. ARGV: a place, and the time.
local expiring, indexed, place = KEYS[1], KEYS[2], ARGV[1]
local expires_at = redis.call('ZSCORE', expiring, place)
if expires_at and tonumber(expires_at) <= tonumber(ARGV[2]) then
  redis.call('ZREM', expiring, place)
  redis.call('HDEL', indexed, place)
  for index = 3, #KEYS do redis.call('ZREM', KEYS[index], place) end
end
return 1
