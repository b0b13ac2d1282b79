-- ARGV: how many more to take.
local tickets = redis.call('LPOP', queue, ARGV[1]) or {}
if #tickets > 0 then redis.call('RPUSH', taken, unpack(tickets)) end
keep(taken)
return tickets
