local hills = {}

-- From 0 to 7. It depends on the place and the seed alone, so hills run across zones.
function hills.height(x, y, seed)
  return (math.abs((x + seed) % 32 - 16) + math.abs((y + seed) % 24 - 12)) % 32 / 4
end

return hills
