orrery.declare {
  generate = function(zone, seed)
    local hills, cells = require("hills"), {}
    for y = zone.minY, zone.maxY do
      for x = zone.minX, zone.maxX do
        cells[#cells + 1] = math.floor(hills.height(x, y, seed))
      end
    end
    dim.set_region("height", { box = zone, type = "byte", cells = cells })
  end,
}
