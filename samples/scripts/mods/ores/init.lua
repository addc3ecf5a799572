orrery.declare {
  generate = function(zone)
    for _ = 1, 20 do
      local x, y = math.random(zone.minX, zone.maxX), math.random(zone.minY, zone.maxY)
      if dim.cell("height", x, y) > 4 then dim.set_cell("ore", x, y, 1) end
    end
  end,
}
