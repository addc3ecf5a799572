local ruins = {}

local OPEN, RUIN, ORE = 0, 2, 3
local CRUMBLING, ORE_CHANCE = 0.25, 0.1

-- A plot has one ruin at most. Zones are whole plots, so no ruin crosses into another zone.
local PLOT = 16

-- Home holds the first spawn point and portals, and all that a map from there shows.
local function is_home(x, z) return x >= -32 and x < 32 and z >= -32 and z < 32 end

-- The outline of a room. It always has a door, so that it shuts nobody in.
local function build(left, top, right, bottom)
  for z = top, bottom do
    for x = left, right do
      local is_edge = x == left or x == right or z == top or z == bottom
      if is_edge and math.random() >= CRUMBLING then
        dim.set_cell("walls", x, z, math.random() < ORE_CHANCE and ORE or RUIN)
      end
    end
  end
  dim.set_cell("walls", left + 2, top, OPEN)
end

-- The layer's y is the world's z. Noise gathers the ruins into towns, which run across zones.
function ruins.generate(zone, seed)
  local spread = vector.new(100, 100, 100)
  local towns = ValueNoise { offset = 0.3, scale = 0.2, spread = spread, seed = seed, octaves = 1 }
  for z = zone.minY, zone.maxY, PLOT do
    for x = zone.minX, zone.maxX, PLOT do
      if not is_home(x, z) and math.random() < towns:get_2d { x = x, y = z } then
        local width, depth = math.random(5, 9), math.random(5, 9)
        local left, top = x + math.random(PLOT - width - 1), z + math.random(PLOT - depth - 1)
        build(left, top, left + width - 1, top + depth - 1)
      end
    end
  end
end

return ruins
