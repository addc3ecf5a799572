-- A* over a region of walls. A step goes to any of the eight neighbours, but cuts no corner.

-- Whole numbers, so that paths of one length tie exactly.
local STRAIGHT, DIAGONAL = 10, 14

local function push(heap, node)
  local at = #heap + 1
  while at > 1 do
    local parent = math.floor(at / 2)
    if heap[parent].estimate <= node.estimate then break end
    heap[at], at = heap[parent], parent
  end
  heap[at] = node
end

local function pop(heap)
  local best, last = heap[1], table.remove(heap)
  local at, size = 1, #heap
  while 2 * at <= size do
    local child = 2 * at
    if child < size and heap[child + 1].estimate < heap[child].estimate then child = child + 1 end
    if last.estimate <= heap[child].estimate then break end
    heap[at], at = heap[child], child
  end
  if size > 0 then heap[at] = last end
  return best
end

local function cell_of(point) return math.floor(point.x + 0.5), math.floor(point.z + 0.5) end

-- The cost of a way with nothing in it.
local function distance(dx, dz)
  dx, dz = math.abs(dx), math.abs(dz)
  return STRAIGHT * math.abs(dx - dz) + DIAGONAL * math.min(dx, dz)
end

-- The middle of each cell after the first, and in the last the very point that was asked for.
local function steps_to(node, point)
  local steps = {}
  while node.before do
    steps[node.depth], node = { x = node.x, z = node.z }, node.before
  end
  steps[math.max(#steps, 1)] = point
  return steps
end

-- Gives a shortest route from job.from to job.to inside job.walls, with no steps if there is none.
function find_path(job)
  local box, cells = job.walls.box, job.walls.cells
  local width = box.maxX - box.minX + 1
  -- The region is flat, so its y is the world's z.
  local function index(x, z) return (z - box.minY) * width + x - box.minX + 1 end
  local function is_open(x, z) return x >= box.minX and x <= box.maxX and cells[index(x, z)] == 0 end

  local goal_x, goal_z = cell_of(job.to)
  local frontier, least = {}, {}
  local function reach(x, z, cost, before)
    local at = index(x, z)
    if cost < (least[at] or math.huge) then
      least[at] = cost
      push(frontier, {
        x = x,
        z = z,
        cost = cost,
        estimate = cost + distance(goal_x - x, goal_z - z),
        before = before,
        depth = before and before.depth + 1 or 0,
      })
    end
  end

  local function expand(node)
    local x, z = node.x, node.z
    for dx = -1, 1 do
      for dz = -1, 1 do
        if dx == 0 or dz == 0 then
          if is_open(x + dx, z + dz) then reach(x + dx, z + dz, node.cost + STRAIGHT, node) end
        elseif is_open(x + dx, z + dz) and is_open(x + dx, z) and is_open(x, z + dz) then
          reach(x + dx, z + dz, node.cost + DIAGONAL, node)
        end
      end
    end
  end

  if is_open(goal_x, goal_z) then
    local x, z = cell_of(job.from)
    reach(x, z, 0)
  end
  while #frontier > 0 do
    local node = pop(frontier)
    if node.x == goal_x and node.z == goal_z then return { steps = steps_to(node, job.to) } end
    -- A cell stays in the heap after a cheaper way to it has been found.
    if node.cost == least[index(node.x, node.z)] then expand(node) end
  end
  return { steps = {} }
end
