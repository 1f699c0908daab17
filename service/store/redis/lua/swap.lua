#!lua
local key_at, arg_at = 0, 0
local function key() key_at = key_at + 1; return KEYS[key_at] end
local function arg() arg_at = arg_at + 1; return ARGV[arg_at] end
local function count() return tonumber(arg()) end

local queue, user, due, publish = key(), arg(), arg(), arg()
for _ = 1, count() do
  if (redis.call('GET', key()) or '') ~= arg() then return 0 end
end

for _ = 1, count() do
  local record, data, expires_at = key(), arg(), arg()
  if expires_at ~= '' then redis.call('SET', record, data, 'PXAT', expires_at)
  else redis.call('SET', record, data) end
end
for _ = 1, count() do redis.call('UNLINK', key()) end
for _ = 1, count() do redis.call('ZREM', key(), arg()) end
for _ = 1, count() do redis.call('ZADD', key(), 0, arg()) end
for _ = 1, count() do
  local subject = arg()
  redis.call('ZADD', key(), 'NX', arg(), subject)
  local data_of, data = key(), arg()
  if data ~= '' then redis.call('HSETNX', data_of, subject, data) end
end
if due ~= '' then redis.call('ZADD', queue, due, user) else redis.call('ZREM', queue, user) end
for _ = 1, count() do redis.pcall(publish, arg(), '') end
return 1
