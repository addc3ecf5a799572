orrery.declare {
  generate = function(zone, seed) require("ruins").generate(zone, seed) end,
}
