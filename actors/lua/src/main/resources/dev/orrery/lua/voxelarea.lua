-- Luanti's VoxelArea: the indexes of a box's cells in a flat list, in the order that a Region has.
local host = ...
local expect, vector = host.expect, host.vector
local floor, max, min, setmetatable = math.floor, math.max, math.min, setmetatable

local VoxelArea = {}
VoxelArea.__index = VoxelArea

local function extent(area)
  local low, high = area.MinEdge, area.MaxEdge
  return high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1
end

local function edge(pos, name)
  expect("table", pos, name)
  expect("number", pos.x, name .. ".x")
  expect("number", pos.y, name .. ".y")
  expect("number", pos.z, name .. ".z")
  return pos
end

local function new(class, area)
  area = expect("table", area or {}, "the area")
  area.MinEdge = edge(area.MinEdge or vector(1, 1, 1), "MinEdge")
  area.MaxEdge = edge(area.MaxEdge or vector(0, 0, 0), "MaxEdge")
  local width, height = extent(area)
  area.ystride, area.zstride = width, width * height
  -- A script may derive a class of its own.
  class.__index = class
  return setmetatable(area, class)
end

local function index(area, x, y, z)
  local low = area.MinEdge
  return floor(1 + x - low.x + area.ystride * (y - low.y) + area.zstride * (z - low.z))
end

local function contains(area, x, y, z)
  local low, high = area.MinEdge, area.MaxEdge
  return low.x <= x and x <= high.x and low.y <= y and y <= high.y and low.z <= z and z <= high.z
end

local function volume(area)
  local width, height, depth = extent(area)
  return width * height * depth
end

-- It leaves out the part of the box that is outside the area.
local function iter(area, x0, y0, z0, x1, y1, z1)
  local low, high = area.MinEdge, area.MaxEdge
  x0, y0, z0 = max(x0, low.x), max(y0, low.y), max(z0, low.z)
  x1, y1, z1 = min(x1, high.x), min(y1, high.y), min(z1, high.z)
  local y, z, at, row_end = y0, z0, 0, 0
  local is_empty = not (x0 <= x1 and y0 <= y1)
  return function()
    if at < row_end then
      at = at + 1
      return at
    elseif y > y1 then
      y, z = y0, z + 1
    end
    if is_empty or not (z <= z1) then return nil end
    at, row_end, y = index(area, x0, y, z), index(area, x1, y, z), y + 1
    return at
  end
end

VoxelArea.new, VoxelArea.index, VoxelArea.contains = new, index, contains
VoxelArea.getVolume, VoxelArea.iter = volume, iter

function VoxelArea:getExtent() return vector(extent(self)) end

function VoxelArea:indexp(p) return index(self, p.x, p.y, p.z) end

function VoxelArea:containsp(p) return contains(self, p.x, p.y, p.z) end

function VoxelArea:containsi(i) return 1 <= i and i <= volume(self) end

function VoxelArea:iterp(p, q) return iter(self, p.x, p.y, p.z, q.x, q.y, q.z) end

function VoxelArea:position(i)
  local low, in_plane = self.MinEdge, (i - 1) % self.zstride
  local x, y, z = in_plane % self.ystride, in_plane / self.ystride, (i - 1) / self.zstride
  return vector(low.x + floor(x), low.y + floor(y), low.z + floor(z))
end

setmetatable(VoxelArea, {
  __call = function(class, low, high) return new(class, { MinEdge = low, MaxEdge = high }) end,
})
host.register_metatable("orrery:VoxelArea", VoxelArea)
host.offer(host.globals, "VoxelArea", VoxelArea)
