-- A whole model. Ships load the best cargo that fits, and sell it in another harbour.
local SHIPS =
  { amber = { "Auk", "Avocet" }, brine = { "Brant", "Bittern" }, coral = { "Coot", "Crane" } }
local HOLD, BERTHS, LOADING_TICKS, LAST_SAILING = 20, 3, 5, 60

-- The knapsack problem. It runs on a worker, so it is given all that it needs.
local function choose_cargo(order)
  local best, empty = {}, { worth = 0 }
  for _, crate in ipairs(order.crates) do
    for room = order.hold, crate.weight, -1 do
      local rest = best[room - crate.weight] or empty
      if rest.worth + crate.worth > (best[room] or empty).worth then
        best[room] = { worth = rest.worth + crate.worth, unpack(rest) }
        table.insert(best[room], crate.id)
      end
    end
  end
  return { unpack(best[order.hold] or empty) }
end

-- Commands run one at a time, so two harbours cannot both set the same record.
local function claim_record(sale)
  if sale.worth <= world.shared("record") then return end
  world.set_shared("record", sale.worth)
  print(("tick %2d: %s sells for a record %d"):format(world.tick(), sale.ship, sale.worth))
end

orrery.declare {
  dimensions = { "amber", "brine", "coral" },
  kinds = { ship = { name = "", cargo = 0 }, crate = { weight = 0, worth = 0 } },
  shared = { record = 0 },
  objectives = { "earnings" },
  jobs = { choose_cargo = choose_cargo },
  commands = { claim_record = claim_record },
}

-- A job with a due tick ends at the same point in every run, however long it takes.
local function start_loading(ship)
  if dim.tick() + LOADING_TICKS > LAST_SAILING then return end
  local crates = {}
  for crate in dim.all("crate") do
    table.insert(crates, { id = crate:id(), weight = crate.weight, worth = crate.worth })
  end
  dim.start_job("choose_cargo", { ship = ship:id(), hold = HOLD, crates = crates }, LOADING_TICKS)
end

orrery.on_create(function()
  storage.sales = 0 -- This is saved, and is part of the state hash.
  dim.set_timer(1, "harvest")
  for _, name in ipairs(SHIPS[dim.name()]) do
    start_loading(dim.spawn("ship", { name = name }))
  end
end)

orrery.on_timer("harvest", function()
  for _ = 1, 4 do
    dim.spawn("crate", { weight = math.random(9), worth = math.random(50) })
  end
  dim.set_timer(2, "harvest")
end)

orrery.on_job("choose_cargo", function(chosen, problem, order)
  local ship = dim.find(order.ship)
  for _, id in ipairs(assert(chosen, problem)) do
    local crate = dim.find(id) -- Another ship may have been quicker.
    if crate then
      ship.cargo = ship.cargo + crate.worth
      crate:remove()
    end
  end
  local others = {}
  for _, name in ipairs(dim.dimensions()) do
    if name ~= dim.name() then table.insert(others, name) end
  end
  ship:teleport(others[math.random(#others)])
end)

orrery.admit(function() return dim.count("ship") < BERTHS, "no free berth" end)

orrery.on_arrival(function(ship)
  dim.add_score("earnings", ship.name, ship.cargo)
  dim.submit("claim_record", { ship = ship.name, worth = ship.cargo })
  storage.sales, ship.cargo = storage.sales + 1, 0
  start_loading(ship)
end)

-- A ship that is turned away comes back with its cargo spoilt.
orrery.on_return(function(ship)
  ship.cargo = 0
  start_loading(ship)
end)

-- Dimensions run side by side, so only one of them prints.
orrery.on_stop(function()
  if dim.name() ~= "amber" then return end
  print(("%d cargoes were sold in amber. The best earners of all:"):format(storage.sales))
  for place, entry in ipairs(dim.top_scores("earnings", 3)) do
    print(("%d. %-8s %4d"):format(place, entry.holder, entry.score))
  end
end)
