local meadow = orrery.space { type = "continuous", width = 100, height = 100, wrapping = true }
orrery.declare { kinds = { firefly = { meadow = meadow, friends = 0 } } }

orrery.on_create(function()
  for _ = 1, 50 do
    dim.move_to(dim.spawn("firefly"), "meadow", 100 * math.random(), 100 * math.random())
  end
end)

orrery.on_tick(function()
  for fly in dim.all("firefly") do
    fly.friends = #dim.within(fly, "meadow", 10)
    if fly.friends == 0 then dim.move_by(fly, "meadow", math.random(-5, 5), math.random(-5, 5)) end
  end
end)
