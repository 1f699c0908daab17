#!lua
-- A script does not roll back, so every check comes before the first write.
local game, log, receipts, due = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local key_at, arg_at = 4, 0
local function key() key_at = key_at + 1; return KEYS[key_at] end
local function arg() arg_at = arg_at + 1; return ARGV[arg_at] end

local id, parent, parent_version, commit = arg(), arg(), arg(), arg()
local unless_receipt, receipts_until, due_at, expires_at = arg(), arg(), arg(), arg()
local has_origin, place, snapshot, entry_count = arg(), arg(), arg(), tonumber(arg())
local origin = has_origin ~= '' and key()

if (redis.call('HGET', game, 'commit') or '') ~= parent then
  -- The client sends a script again when its reply is lost: is that what this is?
  local made = redis.call('LINDEX', log, parent_version)
  return (made and made:sub(1, 8) == ARGV[arg_at + 1]:sub(1, 8)) and 1 or 0
end
if unless_receipt ~= '' and redis.call('HEXISTS', receipts, unless_receipt) == 1 then return 0 end
if origin and redis.call('EXISTS', origin) == 1 then return 0 end

redis.call('HSET', game, 'commit', commit, 'snapshot', snapshot)
for _ = 1, entry_count do redis.call('RPUSH', log, arg()) end
for _ = 1, tonumber(arg()) do redis.call('HSET', game, arg(), arg()) end
local receipt_count = tonumber(arg())
for _ = 1, receipt_count do redis.call('HSET', receipts, arg(), arg()) end
if receipt_count > 0 then redis.call('PEXPIREAT', receipts, receipts_until) end
if origin then redis.call('SET', origin, id, 'PXAT', receipts_until) end

if due_at ~= '' then redis.call('ZADD', due, due_at, id) else redis.call('ZREM', due, id) end
for _, kept in ipairs({game, log}) do
  if expires_at ~= '' then redis.call('PEXPIREAT', kept, expires_at)
  else redis.call('PERSIST', kept) end
end
if place ~= '' then
  local expiring, old_shelf, shelf = key(), key(), key()
  if old_shelf ~= shelf then redis.call('ZREM', old_shelf, place) end
  redis.call('ZADD', shelf, 0, place)
  if expires_at ~= '' then redis.call('ZADD', expiring, expires_at, place)
  else redis.call('ZREM', expiring, place) end
end
redis.call('PUBLISH', 'passgo:changes', id)
return 1
