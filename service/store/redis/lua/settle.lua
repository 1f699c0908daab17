#!lua flags=allow-oom
-- ARGV: the job as it was leased; then its new due time and data, or else '' and the game's commit.
local times, data_of, taker_of, game = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local id, held_until, old_data, due = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
if tonumber(redis.call('ZSCORE', times, id)) ~= tonumber(held_until) then return 0 end
redis.call('UNLINK', taker_of)
if (redis.call('HGET', data_of, id) or '') ~= old_data then
  redis.call('ZADD', times, 0, id)
  return 0
end
if due ~= '' then
  redis.call('ZADD', times, due, id)
  redis.call('HSET', data_of, id, ARGV[5])
elseif (redis.call('HGET', game, 'commit') or '') == ARGV[5] then
  redis.call('ZREM', times, id)
  redis.call('HDEL', data_of, id)
else
  return 0
end
return 1
