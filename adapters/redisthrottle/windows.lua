-- ARGV: the time or 0, then each window's slot and limit. Times are in microseconds.
-- The key holds 12 numbers a window: its newest slot, then the calls of each slot, newest first.
-- Returns allowed, wait, the tightest window from 0, remaining and reset.
local stored = redis.call('GET', KEYS[1])
local state = stored and cmsgpack.unpack(stored) or {}
local windows = (#ARGV - 1) / 2
local tightest, least, reset, life = 0, math.huge, 0, 0

for w = 0, windows - 1 do
  local width, limit, base = tonumber(ARGV[2 * w + 2]), tonumber(ARGV[2 * w + 3]), 12 * w + 1
  local latest = state[base] or 0
  local slot = math.max(math.floor(now / width), latest)
  local shift, total, oldest = slot - latest, 0, 1
  for age = 11, 1, -1 do
    local calls = age > shift and state[base + age - shift] or 0
    state[base + age] = calls
    if total == 0 and calls > 0 then oldest = age end
    total = total + calls
  end
  state[base] = slot
  life = math.max(life, (slot + 11) * width - now)

  local remaining, frees = limit - total - 1, (slot + 12 - oldest) * width - now
  if remaining < least or remaining < 0 and frees > reset then
    tightest, least, reset = w, remaining, frees
  end
end

if least < 0 then return refuse(life, tightest, reset) end
for w = 0, windows - 1 do state[12 * w + 2] = state[12 * w + 2] + 1 end
keep(state, life)
return {1, 0, tightest, least, reset}
