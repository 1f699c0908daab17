#!lua flags=allow-oom
local times, data_of, id, now, held_until = KEYS[1], KEYS[2], ARGV[1], ARGV[2], ARGV[3]
local due = redis.call('ZSCORE', times, id)
if not due or tonumber(due) > tonumber(now) then return false end
redis.call('ZADD', times, held_until, id)
return redis.call('HGET', data_of, id) or ''
