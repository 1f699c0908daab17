#!lua flags=allow-oom
-- KEYS: a queue's due times, and its data. ARGV: the job's subject.
redis.call('ZREM', KEYS[1], ARGV[1])
redis.call('HDEL', KEYS[2], ARGV[1])
return 1
