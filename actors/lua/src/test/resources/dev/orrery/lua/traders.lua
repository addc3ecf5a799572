-- Uses every part of a script, so that the order and the tick of everything show in the hash.
orrery.declare {
  kinds = { trader = { gold = 10, route = {}, partner = orrery.ref, trip = orrery.any } },
  dimensions = { "north", "south", "isle" },
  shared = { price = 1 },
  objectives = { "profit" },
  jobs = {
    plan = function(order)
      local route = {}
      for i = 1, math.random(2000) do
        route[i % 4 + 1] = math.random(order.gold + 1)
      end
      assert(math.random() > 0.05, "lost at sea")
      return route
    end,
  },
  commands = {
    reprice = function(by)
      world.set_shared("price", (world.shared("price") + by + math.random(3)) % 17)
    end,
  },
}

local function note(event)
  local ledger = storage.ledger
  for name, count in pairs(ledger) do
    storage.mix = (storage.mix * 31 + #name + count) % 1000003
  end
  ledger[event] = (ledger[event] or 0) + dim.tick()
end

orrery.on_create(function()
  storage.ledger, storage.mix, storage.planned = {}, 0, 0
  local last
  for _ = 1, 6 do
    last = dim.spawn("trader", { partner = last })
  end
  dim.set_timer(1, "market")
end)

orrery.on_timer("market", function()
  dim.submit("reprice", storage.mix)
  dim.set_timer(math.random(4), "market")
end)

orrery.on_tick(function()
  for trader in dim.all("trader") do
    if trader.trip and math.random() < 0.1 then
      note(dim.cancel_job(trader.trip) and "cancelled" or "too late")
      trader.trip = nil
    elseif not trader.trip and math.random() < 0.5 then
      trader.trip = dim.start_job("plan", { id = trader:id(), gold = trader.gold }, delay())
    elseif not trader.trip and math.random() < 0.3 then
      local destination = dim.dimensions()[math.random(3)]
      if destination ~= dim.name() then trader:teleport(destination) end
    end
  end
end)

orrery.on_job("plan", function(route, problem, order)
  local trader = dim.find(order.id)
  note(problem or "planned")
  storage.planned = storage.planned + 1
  trader.route, trader.trip = route, nil
  trader.gold = (trader.gold + (route and route[2] or 0) * dim.shared("price")) % 1000
  dim.add_score("profit", dim.name(), 1)
end)

orrery.admit(function(trader) return trader.gold % 5 ~= 1, "unlucky" end)
orrery.on_arrival(function(_, source) note("from " .. source) end)
orrery.on_return(function(_, reason) note(reason) end)
