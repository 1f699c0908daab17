#!lua flags=allow-oom
-- KEYS: each job's queue. ARGV: each job's due time and subject.
for index, times in ipairs(KEYS) do redis.call('ZADD', times, ARGV[2 * index - 1], ARGV[2 * index]) end
return 1
