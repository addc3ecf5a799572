-- A job makes a box of terrain, in the form of a Region. Here y is up, as in Luanti.
local function generate(box)
  local low = vector.new(box.minX, box.minY, box.minZ)
  local area = VoxelArea(low, vector.new(box.maxX, box.maxY, box.maxZ))
  local size = area:getExtent()
  local hills = { offset = 3, scale = 3, spread = vector.new(12, 12, 12), seed = 7, octaves = 2 }
  local heights = ValueNoiseMap(hills, { x = size.x, y = size.z }):get_2d_map {
    x = low.x,
    y = low.z,
  }
  local random, cells = PcgRandom(core.hash_node_position(low)), {}
  for i in area:iterp(area.MinEdge, area.MaxEdge) do
    local pos = area:position(i)
    local is_ground = pos.y <= heights[pos.z - low.z + 1][pos.x - low.x + 1]
    cells[i] = not is_ground and 0 or random:next(1, 12) == 1 and 2 or 1
  end
  return { box = box, type = "byte", cells = cells }
end

local box = { minX = -24, minY = 0, minZ = 0, maxX = 23, maxY = 5, maxZ = 0 }

do_async(generate, box, function(region)
  for row = 5, 0, -1 do
    local line = table.concat(region.cells, "", 48 * row + 1, 48 * row + 48)
    print((line:gsub(".", { ["0"] = ".", ["1"] = "#", ["2"] = "o" })))
  end
end)
