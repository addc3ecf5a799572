orrery.declare {
  dimensions = { "meadow", "nest" },
  kinds = { ant = { food = 0 } },
}

orrery.on_create(function()
  if dim.name() == "meadow" then dim.spawn("ant") end
end)

orrery.on_tick(function()
  if dim.name() ~= "meadow" then return end
  for ant in dim.all("ant") do
    ant.food = ant.food + 2
    if ant.food >= 6 then ant:teleport("nest") end
  end
end)

orrery.on_arrival(function(ant, source)
  local text = "tick %d: ant %s brings %d food from the %s"
  print(text:format(dim.tick(), ant:id(), ant.food, source))
end)
