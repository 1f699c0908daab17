#!lua
local swap = cjson.decode(ARGV[1])
for key, data in pairs(swap.expected) do
  if (redis.call('GET', key) or '') ~= ARGV[data] then return 0 end
end

for key, data in pairs(swap.records) do
  if swap.expiries[key] then redis.call('SET', key, ARGV[data], 'PXAT', swap.expiries[key])
  else redis.call('SET', key, ARGV[data]) end
end
for _, key in ipairs(swap.removed) do redis.call('UNLINK', key) end
for ranking, member in pairs(swap.left) do redis.call('ZREM', ranking, member) end
for ranking, member in pairs(swap.joined) do redis.call('ZADD', ranking, 0, member) end
for _, job in ipairs(swap.jobs) do
  redis.call('ZADD', job.times, 'NX', job.due, job.subject)
  if ARGV[job.data] ~= '' then redis.call('HSETNX', job.data_key, job.subject, ARGV[job.data]) end
end
if swap.due then redis.call('ZADD', swap.queue, swap.due, swap.user)
else redis.call('ZREM', swap.queue, swap.user) end
for _, channel in ipairs(swap.channels) do redis.pcall(swap.publish, channel, '') end
return 1
