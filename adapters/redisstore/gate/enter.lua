-- ARGV: the generation, the member, and to enter rather than only look, the ticket and its id.
-- Returns the status, with an order's id or a lost ticket's id and reason.
local member, ticket, id = ARGV[2], ARGV[3], ARGV[4]
if number('generation') < tonumber(ARGV[1]) then return 'unloaded' end

local order = redis.call('HGET', won, member)
if order then return 'won ' .. order end
if redis.call('HEXISTS', queued, member) == 1 then return 'queued' end
local loss = redis.call('HGET', lost, member)
if loss and (not ticket or loss:match('%d+') == id) then return 'lost ' .. loss end
if not ticket or number('free') <= 0 then return 'none' end

redis.call('HINCRBY', state, 'free', -1)
redis.call('HSET', queued, member, ticket)
if loss then redis.call('HDEL', lost, member) end
if redis.call('RPUSH', queue, ticket) == 1 or redis.call('HLEN', queued) == 1 then keep(queue, queued) end
return 'queued'
