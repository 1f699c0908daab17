#!lua flags=allow-oom
-- A game's own keys expire by themselves. KEYS: the expiring set, then the shelves.
local places = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, 500)
for _, place in ipairs(places) do
  for _, index in ipairs(KEYS) do redis.call('ZREM', index, place) end
end
return #places
