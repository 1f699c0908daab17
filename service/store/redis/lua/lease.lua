#!lua flags=allow-oom
local times, data_of, taker_of = KEYS[1], KEYS[2], KEYS[3]
local id, now, held_until, taker = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
-- The client sends a script again when its reply is lost, and then finds its own lease.
if redis.call('GET', taker_of) ~= taker then
  local due = redis.call('ZSCORE', times, id)
  if not due or tonumber(due) > tonumber(now) then return false end
  redis.call('ZADD', times, held_until, id)
  redis.call('SET', taker_of, taker, 'PX', 10000)
end
return redis.call('HGET', data_of, id) or ''
