#!lua
local document, data, expires_at = KEYS[1], ARGV[1], ARGV[2]
local is_new = redis.call('SET', document, data, 'NX')
if expires_at == '' then redis.call('PERSIST', document)
elseif is_new then redis.call('PEXPIREAT', document, expires_at)
else redis.call('PEXPIREAT', document, expires_at, 'GT') end
return 1
