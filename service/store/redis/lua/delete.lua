#!lua flags=allow-oom
-- KEYS: the game and its other keys, the clocks, each job's queue, the index records, the indexes.
local key_at, arg_at = 0, 0
local function key() key_at = key_at + 1; return KEYS[key_at] end
local function arg() arg_at = arg_at + 1; return ARGV[arg_at] end

local id, publish, channel, commit, place = arg(), arg(), arg(), arg(), arg()
local head = redis.call('HGET', KEYS[1], 'commit')
if head and head ~= commit then return 0 end

for _ = 1, tonumber(arg()) do redis.pcall(publish, arg(), '') end
for _ = 1, tonumber(arg()) do redis.call('UNLINK', key()) end
redis.call('ZREM', key(), id)
for _ = 1, tonumber(arg()) do
  local times, data_of, due, data = key(), key(), arg(), arg()
  if head then
    redis.call('ZADD', times, 'NX', due, id)
    redis.call('HSET', data_of, id, data)
  end
end
redis.call('ZREM', key(), place)
redis.call('HDEL', key(), place)
while key_at < #KEYS do redis.call('ZREM', key(), place) end
redis.pcall(publish, channel, '')
return 1
