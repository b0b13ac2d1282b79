-- ARGV: the generation, then for each caller their member, and their ticket and its id, or nothing to only look.
-- Returns each one's status, with an order's id or a lost ticket's id and reason.
if number('generation') < tonumber(ARGV[1]) then return {} end
local free, entered = number('free'), {}

local function enter(member, ticket, id)
  local order = redis.call('HGET', won, member)
  if order then return 'won ' .. order end
  if redis.call('HEXISTS', queued, member) == 1 then return 'queued' end
  local loss = redis.call('HGET', lost, member)
  if loss and (ticket == '' or loss:match('%d+') == id) then return 'lost ' .. loss end
  if ticket == '' or #entered >= free then return 'none' end

  entered[#entered + 1] = ticket
  redis.call('HSET', queued, member, ticket)
  if loss then redis.call('HDEL', lost, member) end
  return 'queued'
end

local places = {}
for i = 2, #ARGV, 3 do places[#places + 1] = enter(ARGV[i], ARGV[i + 1], ARGV[i + 2]) end
if #entered > 0 then
  redis.call('HINCRBY', state, 'free', -#entered)
  redis.call('RPUSH', queue, unpack(entered))
  keep(queue, queued)
end
return places
