#!lua
-- A script does not roll back, so every check comes before the first write.
local commit = cjson.decode(ARGV[1])
local id, game, log = commit.id, commit.game, commit.log

if (redis.call('HGET', game, 'commit') or '') ~= commit.parent then
  -- The client sends a script again when its reply is lost: is that what this is?
  local made = redis.call('LINDEX', log, commit.parent_entries)
  return (made and made:sub(1, 8) == ARGV[commit.entries[1]]:sub(1, 8)) and 1 or 0
end
if commit.unless_receipt and redis.call('HEXISTS', commit.receipts_key, commit.unless_receipt) == 1 then
  return 0
end
if #commit.origins > 0 and redis.call('EXISTS', unpack(commit.origins)) > 0 then return 0 end
if commit.unless_exists and redis.call('EXISTS', commit.unless_exists) == 1 then return 0 end
if redis.call('LLEN', log) ~= tonumber(commit.parent_entries) then
  if commit.parent ~= '' then return -1 end
  redis.call('UNLINK', log) -- An import is restoring a game of which only the log was left.
end

redis.call('HSET', game, 'commit', commit.head, 'snapshot', ARGV[commit.snapshot])
for _, entry in ipairs(commit.entries) do redis.call('RPUSH', log, ARGV[entry]) end
for place, entry in pairs(commit.rewritten) do redis.call('LSET', log, place, ARGV[entry]) end
for action, data in pairs(commit.checkpoints) do
  redis.call('HSET', game, 'checkpoint:' .. action, ARGV[data])
end
if commit.is_upgrade then
  redis.call('PERSIST', game)
  redis.call('PERSIST', log)
end

for key, data in pairs(commit.receipts) do redis.call('HSET', commit.receipts_key, key, ARGV[data]) end
if next(commit.receipts) then redis.call('PEXPIREAT', commit.receipts_key, commit.receipts_until) end
for _, origin in ipairs(commit.origins) do redis.call('SET', origin, id, 'PXAT', commit.receipts_until) end

if commit.due then redis.call('ZADD', commit.clocks, commit.due, id)
else redis.call('ZREM', commit.clocks, id) end
for _, job in ipairs(commit.jobs) do
  redis.call('ZADD', job.times, 'NX', job.due, id)
  if ARGV[job.data] ~= '' then redis.call('HSETNX', job.data_key, id, ARGV[job.data]) end
end

for key, data in pairs(commit.documents) do redis.call('SET', key, ARGV[data], 'NX') end
for _, index in ipairs(commit.left) do redis.call('ZREM', index, commit.place) end
for _, index in ipairs(commit.joined) do redis.call('ZADD', index, 0, commit.place) end
-- The move is stored, so a signal that is refused must not make it look failed.
for _, channel in ipairs(commit.channels) do redis.pcall(commit.publish, channel, commit.head) end
return 1
