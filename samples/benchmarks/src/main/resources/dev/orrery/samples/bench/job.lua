-- 100,000 small jobs, each with a table in and a table out.
local COUNT = 100000

local function measure(step)
  return { id = step.id, length = math.sqrt(step.dx * step.dx + step.dy * step.dy) }
end

orrery.on_message("go", function()
  local left, sum = COUNT, 0
  local function add(result)
    left, sum = left - 1, sum + result.id + math.floor(result.length)
    if left == 0 then print(string.format("%.0f", sum)) end
  end
  for id = 1, COUNT do
    do_async(measure, { id = id, dx = id % 100, dy = id % 37 }, add)
  end
end)
