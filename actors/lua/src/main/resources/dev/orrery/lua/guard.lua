-- Holds code to its limits, and finds the script's line for errors. It returns the table of all
-- that Java calls.
--
-- Invariants:
--   * Java alone knows whether a call is stopped. Whatever catches errors asks it, and raises again.
--   * No instruction on a script's own threads depends on the collector or on earlier calls, so the
--     instruction limit stops at one point. The finalizer has a thread of its own for that.
--   * No code of a script's runs in a hook, a finalizer or an error handler, where hooks are off.
local host, hooked = ...

local SLICE = 5000
local OURS = "[orrery]"
local MAX_FRAMES = 40
local SMALL_BYTES = 65536

local poll, collected = host.poll, host.collected
local getinfo, sethook, getmetatable = debug.getinfo, debug.sethook, debug.getmetatable
local create, resume, wrap, yield =
  coroutine.create, coroutine.resume, coroutine.wrap, coroutine.yield
local find, sub = string.find, string.sub
local error, gcinfo, newproxy, pcall, type = error, gcinfo, newproxy, pcall, type

local entries = { collect = collectgarbage, kib_in_use = gcinfo }
local guard = {}
host.entries, host.guard, host.hooked = entries, guard, hooked

local uncharged = 0
local site, current

-- The file and line at which a function of a script's is defined, as the start of a message.
function host.origin_of(f)
  local origin = type(f) == "function" and getinfo(f, "S")
  if origin and origin.linedefined >= 0 and origin.short_src ~= OURS then
    return origin.short_src .. ":" .. math.max(origin.linedefined, 1) .. ": "
  end
  return ""
end

-- The file and line of the innermost script code that is running, as the start of a message.
local function where()
  for level = 2, MAX_FRAMES do
    local frame = getinfo(level, "Sl")
    if not frame then break end
    if frame.currentline > 0 and frame.short_src ~= OURS then
      return frame.short_src .. ":" .. frame.currentline .. ": "
    end
  end
  -- A tail call leaves no frame.
  return host.origin_of(current)
end

local function stop()
  site = site or where()
  error("stopped", 0)
end

local function hook()
  if poll(SLICE, gcinfo()) then stop() end
end

function host.charge(steps)
  steps = uncharged + steps
  if steps < SLICE then
    uncharged = steps
  else
    uncharged = 0
    if poll(steps, gcinfo()) then stop() end
  end
end

function host.reserve(bytes)
  if poll(0, gcinfo(), bytes) then stop() end
end
entries.reserve = host.reserve

-- Adds the lengths of those that are strings to a sum, and reserves that. It returns itself too, so
-- that ConcatChecks.java can call it again at once.
local function reserve_strings(bytes, a, b, c)
  bytes = bytes or 0
  if a and type(a) == "string" then bytes = bytes + #a end
  if b and type(b) == "string" then bytes = bytes + #b end
  if c and type(c) == "string" then bytes = bytes + #c end
  if bytes > SMALL_BYTES then host.reserve(bytes) end
  return reserve_strings, bytes
end
host.reserve_strings = reserve_strings

function host.fail(message) error(where() .. message, 0) end

-- Records which of a script's functions is about to run, for errors that have no line.
function host.track(f)
  current = f
  return f
end
entries.track = host.track

-- The memory guard. Hooks do not run in C, and a few instructions can double a string many times.
-- So each collection, which runs whole, finalizes a proxy that checks what is left.
local model, canary = newproxy(true), setmetatable({}, { __mode = "v" })

local SLOTS, MODELS = { [true] = 1, [false] = 2 }, { [true] = model, [false] = false }

-- Makes a proxy if there is none, in the same number of instructions either way. More would
-- pile up wherever the stack is too deep for finalizers, and count as memory in use.
local function renew()
  local missing = not canary[1]
  canary[SLOTS[missing]] = newproxy(MODELS[missing])
end

function entries.disarm() getmetatable(model).__gc = nil end

-- The finalizer stops a call only once, and must then be set again.
function entries.arm()
  if jit then return end
  getmetatable(model).__gc = wrap(function()
    while not collected(gcinfo()) do
      renew()
      yield()
    end
    entries.disarm()
    error("stopped", 0)
  end)
  renew()
end

if jit then
  if hooked then jit.off() end
  entries.probe = os.time
else
  entries.arm()
  entries.probe = wrap(function()
    while true do
      yield()
    end
  end)
  collectgarbage("setstepmul", 0)
end

-- Strips the position from a message that was raised in one of our own files.
local function plain(message)
  if type(message) == "string" then
    local _, last = find(message, "^%[orrery%]:%d+: ")
    if last then return sub(message, last + 1) end
  end
  return message
end

-- Where Lua's stacks are full, neither the hook nor the finalizer can be called, and that is the
-- error. So whoever catches one makes up for both.
local function caught(ok, ...)
  if ok then return true, ... end
  if poll(100, gcinfo()) then stop() end
  renew()
  return false, plain((...))
end

function guard.pcall(...) return caught(pcall(...)) end

local function handled(handler, ok, ...)
  if ok then return true, ... end
  local _, answer = caught(pcall(handler, ...))
  return false, answer
end

function guard.xpcall(f, handler, ...)
  if type(handler) ~= "function" then
    host.fail("bad argument #2 to 'xpcall' (function expected)")
  end
  return handled(handler, caught(pcall(f, ...)))
end

function guard.create(f)
  local thread = create(f)
  if not jit then sethook(thread, hook, "", SLICE) end
  -- It may end before its first slice does.
  host.charge(200)
  host.has_coroutines = true
  return thread
end

function guard.resume(...) return caught(resume(...)) end

local function unwrapped(ok, ...)
  if ok then return ... end
  local _, problem = caught(false, ...)
  if problem == "cannot resume dead coroutine" then host.fail(problem) end
  error(problem, 0)
end

function guard.wrap(f)
  local thread = guard.create(f)
  return function(...) return unwrapped(resume(thread, ...)) end
end

function entries.enter(entry, ...)
  uncharged, site, current = 0, nil, nil
  host.begin_call()
  if hooked then sethook(hook, "", SLICE) end
  return entry(...)
end

function entries.record_site()
  site = site or where()
  return "stopped"
end

function entries.handler(problem)
  site = site or where()
  renew()
  return problem
end

function entries.site() return site or where() end

function entries.with_site(message) return where() .. message end

local MAX_MESSAGE = 4000

function entries.explain(problem)
  local meta = getmetatable(problem)
  if type(problem) == "table" and not (meta and rawget(meta, "__tostring")) then
    problem = host.show(problem)
  elseif type(problem) ~= "string" then
    problem = tostring(problem)
  end
  if type(problem) ~= "string" then problem = "an error with no message" end
  -- Lua's words for a stack so full that no handler can be called.
  problem = problem == "error in error handling" and "stack overflow" or plain(problem)
  if #problem > MAX_MESSAGE then problem = sub(problem, 1, MAX_MESSAGE) .. "..." end
  if find(sub(problem, 1, 80), "^[^\n:]*:%d+: ") then return problem end
  return entries.site() .. problem
end

renew()
return entries
