-- ARGV: the drop's version and free units, and how many have won or ceased to. Then for each of
-- those their member and order, and for each ticket its member, itself, and its loss or nothing.
local version, free, first = tonumber(ARGV[1]), ARGV[2], 4 + 2 * ARGV[3]

local inStep = number('inStep')
if version > inStep then
  for i = 4, first - 1, 2 do
    if ARGV[i + 1] == '0' then redis.call('HDEL', won, ARGV[i]) else redis.call('HSET', won, ARGV[i], ARGV[i + 1]) end
  end
end
for i = first, #ARGV, 3 do
  local member, ticket, loss = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  redis.call('LREM', taken, 1, ticket)
  if redis.call('HGET', queued, member) == ticket then
    redis.call('HDEL', queued, member)
    if loss ~= '' then
      redis.call('HSET', lost, member, loss)
      redis.call('HINCRBY', state, 'free', 1)
    end
  end
end
if version == inStep + 1 then redis.call('HSET', state, 'inStep', version) end
see(version, free)
return 0
