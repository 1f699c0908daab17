#!lua flags=allow-oom
-- KEYS: the game and its other keys, the three queues that it leaves, each job's queue, the
-- indexes, and any document's index and that document.
local key_at, arg_at = 0, 0
local function key() key_at = key_at + 1; return KEYS[key_at] end
local function arg() arg_at = arg_at + 1; return ARGV[arg_at] end

local id, publish, channel, commit, place = arg(), arg(), arg(), arg(), arg()
local head = redis.call('HGET', KEYS[1], 'commit')
if head and head ~= commit then return 0 end

for _ = 1, tonumber(arg()) do redis.pcall(publish, arg(), '') end
for _ = 1, tonumber(arg()) do redis.call('UNLINK', key()) end
for _ = 1, 3 do redis.call('ZREM', key(), id) end
for _ = 1, tonumber(arg()) do
  local times, data_of, due, data = key(), key(), arg(), arg()
  if head then
    redis.call('ZADD', times, 'NX', due, id)
    redis.call('HSET', data_of, id, data)
  end
end
for _ = 1, tonumber(arg()) do redis.call('ZREM', key(), place) end
local users_of_document, document = key(), key()
if document and redis.call('EXISTS', users_of_document) == 0 then redis.call('UNLINK', document) end
redis.pcall(publish, channel, '')
return 1
