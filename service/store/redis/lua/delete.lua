#!lua flags=allow-oom
local removal = cjson.decode(ARGV[1])
local head = redis.call('HGET', removal.game, 'commit')
if head and head ~= removal.commit then return 0 end

for _, key in ipairs(removal.own) do redis.call('UNLINK', key) end
for _, queue in ipairs(removal.queues) do redis.call('ZREM', queue, removal.id) end
for _, job in ipairs(head and removal.jobs or {}) do
  redis.call('ZADD', job.times, 'NX', job.due, removal.id)
  redis.call('HSET', job.data_key, removal.id, ARGV[job.data])
end
for _, index in ipairs(removal.indexes) do redis.call('ZREM', index, removal.place) end
for document, its_games in pairs(removal.documents) do
  if redis.call('EXISTS', its_games) == 0 then redis.call('UNLINK', document) end
end
for _, channel in ipairs(removal.channels) do redis.pcall(removal.publish, channel, '') end
return 1
