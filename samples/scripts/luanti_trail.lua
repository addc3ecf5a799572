-- A class for luanti.lua. Its metatable is registered on both sides, so it survives the trip.
Trail = {}
Trail.__index = Trail
core.register_portable_metatable("trail:trail", Trail)

function Trail.new(...) return setmetatable({ points = { ... } }, Trail) end

function Trail:add(point) table.insert(self.points, point) end

function Trail:last() return self.points[#self.points] end

function Trail:length()
  local length = 0
  for i = 2, #self.points do
    length = length + self.points[i]:distance(self.points[i - 1])
  end
  return length
end
