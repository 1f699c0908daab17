#!lua
-- A script does not roll back, so every check comes before the first write.
local game, log, receipts, clocks = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local key_at, arg_at = 4, 0
local function key() key_at = key_at + 1; return KEYS[key_at] end
local function arg() arg_at = arg_at + 1; return ARGV[arg_at] end
local function count() return tonumber(arg()) end

local id, publish, channel = arg(), arg(), arg()
local parent, parent_entries, commit = arg(), arg(), arg()
local unless_receipt, receipts_until, due, is_upgrade = arg(), arg(), arg(), arg()
-- Keys that must not exist yet. The origins come first.
local absent = {}
for index = 1, count() do absent[index] = key() end
local origin_count = count()
local snapshot, entry_count = arg(), count()

if (redis.call('HGET', game, 'commit') or '') ~= parent then
  -- The client sends a script again when its reply is lost: is that what this is?
  local made = redis.call('LINDEX', log, parent_entries)
  return (made and made:sub(1, 8) == ARGV[arg_at + 1]:sub(1, 8)) and 1 or 0
end
if unless_receipt ~= '' and redis.call('HEXISTS', receipts, unless_receipt) == 1 then return 0 end
if #absent > 0 and redis.call('EXISTS', unpack(absent)) > 0 then return 0 end
if redis.call('LLEN', log) ~= tonumber(parent_entries) then
  if parent ~= '' then return -1 end
  redis.call('UNLINK', log) -- An import is restoring a game of which only the log was left.
end

redis.call('HSET', game, 'commit', commit, 'snapshot', snapshot)
for _ = 1, entry_count do redis.call('RPUSH', log, arg()) end
for _ = 1, count() do redis.call('LSET', log, arg(), arg()) end
for _ = 1, count() do redis.pcall(publish, arg(), commit) end
for _ = 1, count() do redis.call('HSET', game, 'checkpoint:' .. arg(), arg()) end
if is_upgrade ~= '' then
  redis.call('PERSIST', game)
  redis.call('PERSIST', log)
end

local receipt_count = count()
for _ = 1, receipt_count do redis.call('HSET', receipts, arg(), arg()) end
if receipt_count > 0 then redis.call('PEXPIREAT', receipts, receipts_until) end
for index = 1, origin_count do redis.call('SET', absent[index], id, 'PXAT', receipts_until) end

if due ~= '' then redis.call('ZADD', clocks, due, id) else redis.call('ZREM', clocks, id) end
for _ = 1, count() do
  redis.call('ZADD', key(), 'NX', arg(), id)
  local data_of, data = key(), arg()
  if data ~= '' then redis.call('HSETNX', data_of, id, data) end
end

local document = arg()
if document ~= '' then redis.call('SET', key(), document, 'NX') end

local place, left, joined = arg(), count(), count()
for _ = 1, left do redis.call('ZREM', key(), place) end
for _ = 1, joined do redis.call('ZADD', key(), 0, place) end
-- The move is stored, so a signal that is refused must not make it look failed.
redis.pcall(publish, channel, commit)
return 1
