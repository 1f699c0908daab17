#!lua
local game, receipts = KEYS[1], KEYS[2]
if redis.call('EXISTS', game) == 1 then
  redis.call('HSET', receipts, ARGV[1], ARGV[2])
  redis.call('PEXPIREAT', receipts, ARGV[3])
end
return 1
