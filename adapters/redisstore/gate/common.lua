-- The start of each of the gate's scripts. They do what the in-process gate does, which explains it.
-- state has generation, free, inStep, seen and seenFree. queued, won and lost are by member.
local state, queued, won, lost, queue, taken = unpack(KEYS)

local function number(field) return tonumber(redis.call('HGET', state, field)) or -1 end

local function keep(...)
  for _, key in ipairs({...}) do redis.call('EXPIRE', key, 3600) end
end

local function see(version, free)
  if version >= number('seen') then redis.call('HSET', state, 'seen', version, 'seenFree', free) end
  if redis.call('EXISTS', queued) == 0 then redis.call('HSET', state, 'free', number('seenFree')) end
  keep(unpack(KEYS))
end

