#!lua flags=no-writes
-- ARGV: where the counter lies in an entry's header, `after`, `until`.
local log, offset = KEYS[1], tonumber(ARGV[1])
local length = redis.call('LLEN', log)

local function first_to_reach(target, low)
  local high = length
  while low < high do
    local middle = math.floor((low + high) / 2)
    local counter = struct.unpack('>I4', redis.call('LINDEX', log, middle), offset + 1)
    if counter < target then low = middle + 1 else high = middle end
  end
  return low
end

local first = first_to_reach(tonumber(ARGV[2]) + 1, 0)
return redis.call('LRANGE', log, first, first_to_reach(tonumber(ARGV[3]), first))
