-- Calls, tables and garbage: the cheapest way across a grid, with a binary heap of small tables.
local function cross(side)
  local heap, best = {}, {}
  local function push(node)
    local at = #heap + 1
    while at > 1 and heap[math.floor(at / 2)].cost > node.cost do
      heap[at], at = heap[math.floor(at / 2)], math.floor(at / 2)
    end
    heap[at] = node
  end
  local function pop()
    local first, last = heap[1], table.remove(heap)
    local at, size = 1, #heap
    while at * 2 <= size do
      local child = at * 2
      if child < size and heap[child + 1].cost < heap[child].cost then child = child + 1 end
      if heap[child].cost >= last.cost then break end
      heap[at], at = heap[child], child
    end
    if size > 0 then heap[at] = last end
    return first
  end
  push { x = 1, y = 1, cost = 0 }
  while true do
    local node = pop()
    if node.x == side and node.y == side then return string.format("%d", node.cost) end
    for _, step in ipairs { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } } do
      local x, y = node.x + step[1], node.y + step[2]
      local cell, cost = y * side + x, node.cost + 1 + (x * x * 31 + y * y * 17 + x * y) % 9
      if x >= 1 and y >= 1 and x <= side and y <= side and cost < (best[cell] or math.huge) then
        best[cell] = cost
        push { x = x, y = y, cost = cost }
      end
    end
  end
end

orrery.on_message("go", function() do_async(cross, 220, print, 1) end)
