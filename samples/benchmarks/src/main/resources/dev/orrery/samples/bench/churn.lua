-- 100,000 jobs of the sorts that could leave something behind. Each has data of its own.
local COUNT, round = 100000, 0

local function work(order)
  if order.id % 1000 == 0 then
    -- Its worker's state has to be thrown away.
    string.spoiled = true
  elseif order.id % 100 == 0 then
    error("no use for " .. order.name)
  elseif order.id % 10 == 0 then
    return coroutine.wrap(function() coroutine.yield(core.write_json(order)) end)()
  end
  return { order.name:upper(), vector.new(order.id, 0, 0) }
end

local started, ended = 0, 0

local function count() ended = ended + 1 end

orrery.on_message("go", function()
  round, started, ended = round + 1, 0, 0
end)

orrery.on_tick(function()
  while round > 0 and started < COUNT and started - ended < 1000 do
    started = started + 1
    local job = do_async(work, { id = started, name = round .. "/" .. started }, count)
    if started % 50 == 1 and job:cancel() then count() end
  end
  if ended == COUNT then print(ended) end
end)
