-- ARGV: the generation, the drop's version, free units and live orders, and whether each winner and their order follow.
-- Returns whether the gate is sound without them, and its free units.
local generation, version, free, live = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])

-- A Redis that is short of memory may have dropped the lists alone.
if redis.call('EXISTS', queue, taken) == 0 then redis.call('DEL', queued) end
local waiting, unloaded = redis.call('HLEN', queued), number('generation') < generation

if unloaded or waiting == 0 and version >= number('seen') and (version > number('inStep') or redis.call('HLEN', won) ~= live) then
  if ARGV[5] == '0' then return {0, 0} end
  redis.call('UNLINK', won)
  for i = 6, #ARGV, 1000 do redis.call('HSET', won, unpack(ARGV, i, math.min(i + 999, #ARGV))) end
  redis.call('HSET', state, 'inStep', version)
  if unloaded then redis.call('HSET', state, 'generation', ARGV[1], 'seen', version, 'free', free - waiting) end
end
see(version, free)
return {1, number('free')}
