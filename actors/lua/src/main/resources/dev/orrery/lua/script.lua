-- A script's hooks, and its loading.
local host = ...
local G, entries = host.globals, host.entries
local track, track_hook, fail = host.track, host.track_hook, host.fail
local orrery, dim = G.orrery, G.dim

for _, marker in ipairs { "ref", "any" } do
  local meta = {}
  host.register_metatable("orrery:" .. marker, meta)
  orrery[marker] = setmetatable({}, meta)
end

local space_meta = {}
host.register_metatable("orrery:space", space_meta)

function orrery.space(spec)
  if type(spec) ~= "table" then fail("orrery.space takes a table") end
  return setmetatable(spec, space_meta)
end

local hooks = {}

-- What holds a script's objects, or is held by them, beside its variables. Saves have these names.
host.roots = { hooks = hooks, ["the portable metatables"] = host.portable }
host.roots["the modules"] = host.modules

local function add(key, f)
  if type(f) ~= "function" then fail("orrery." .. key .. " takes a function") end
  host.register_hook(key, host.origin_of(f))
  hooks[key] = hooks[key] or {}
  table.insert(hooks[key], f)
end

for hook_type in
  string.gmatch("on_create on_start on_stop on_tick admit on_arrival on_return", "%S+")
do
  orrery[hook_type] = function(f) add(hook_type, f) end
end

for hook_type in
  string.gmatch(
    [[on_message on_timer on_job on_outcome on_entity_message
    on_entity_timer on_request on_entity_request on_entity_end]],
    "%S+"
  )
do
  orrery[hook_type] = function(name, f)
    if type(name) ~= "string" or type(f) ~= "function" then
      fail("orrery." .. hook_type .. " takes a name and a function")
    end
    local key = hook_type .. ":" .. name
    if hooks[key] and string.find(hook_type, "request", 1, true) then
      fail("orrery." .. hook_type .. " has a function for '" .. name .. "' already")
    end
    add(key, f)
  end
end

-- Finds a misspelt name at the call. While the file loads, its function may be yet to come.
local loading = true

function host.require_hook(hook_type, name)
  if not loading and type(name) == "string" and not hooks[hook_type .. ":" .. name] then
    fail("there is no orrery." .. hook_type .. " function for '" .. name .. "'")
  end
end

function dim.set_timer(delay, name, data)
  host.require_hook("on_timer", name)
  return host.set_timer(delay, name, data)
end

function G.dofile(path) return host.file(path)() end

function entries.compile() end

function entries.load(file, field_indexes)
  host.field_indexes = field_indexes
  host.begin_hook()
  track(file)()
  loading = false
end

local function run(key, ...)
  local all = hooks[key]
  for i = 1, #all do
    local admitted, reason = track_hook(all[i])(...)
    if key == "admit" and admitted == false then
      return reason == nil and "refused" or tostring(reason)
    elseif key == "admit" and admitted ~= true then
      fail("admit must return true, or false and a reason")
    end
  end
end

function entries.hook(key, ...)
  host.begin_hook()
  return run(key, ...)
end

function entries.entity_hook(key, number, ...)
  host.begin_hook()
  return run(key, host.entity(number), ...)
end

-- A request has one function. The entity's number is nil if the dimension was asked.
function entries.request(key, number, data)
  host.begin_hook()
  local f = track_hook(hooks[key][1])
  local answer, reason
  if number then
    answer, reason = f(host.entity(number), data)
  else
    answer, reason = f(data)
  end
  if not answer and reason ~= nil then return nil, tostring(reason) end
  return answer, nil
end
