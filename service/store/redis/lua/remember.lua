#!lua
local game, receipts = KEYS[1], KEYS[2]
-- Each receipt renews the whole hash's expiry, so its size is capped. A check is safe to repeat.
if redis.call('EXISTS', game) == 1 and redis.call('HLEN', receipts) < 60000 then
  redis.call('HSET', receipts, ARGV[1], ARGV[2])
  redis.call('PEXPIREAT', receipts, ARGV[3])
end
return 1
