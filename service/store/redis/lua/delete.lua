#!lua flags=allow-oom
-- KEYS: the game and its other keys, the due set, then any indexes that hold its place.
local id, commit, place, own_keys = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local head = redis.call('HGET', KEYS[1], 'commit')
if head and head ~= commit then return 0 end
for index = 1, own_keys do redis.call('UNLINK', KEYS[index]) end
redis.call('ZREM', KEYS[own_keys + 1], id)
for index = own_keys + 2, #KEYS do redis.call('ZREM', KEYS[index], place) end
redis.call('PUBLISH', 'passgo:changes', id)
return 1
