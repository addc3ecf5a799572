-- A script's side of its jobs.
local host = ...
local G, entries = host.globals, host.entries
local track, fail, start = host.track, host.fail, host.start
local setmetatable, type = setmetatable, type

local callbacks, is_quiet = {}, {}
local methods = {}
local job_meta = { __index = methods, __metatable = "job" }
host.roots["the metatable of jobs"] = job_meta

function host.has_callbacks() return next(callbacks) ~= nil end

function host.is_pending_job(value)
  return getmetatable(value) == "job" and callbacks[value[1]] ~= nil
end

function methods:cancel()
  if getmetatable(self) ~= "job" then fail("call job:cancel() with a colon") end
  local cancelled = host.cancel(self[1])
  if cancelled then
    callbacks[self[1]], is_quiet[self[1]] = nil, nil
  end
  return cancelled
end

local function check(name, f, callback)
  if type(f) ~= "function" then fail(name .. ": the job must be a function, not " .. type(f)) end
  if type(callback) ~= "function" then
    fail(name .. ": the callback must be a function, not " .. type(callback))
  end
end

function G.do_async(f, parameters, callback, due)
  check("do_async", f, callback)
  local number = start(true, due, f, parameters)
  callbacks[number], is_quiet[number] = callback, nil
  return setmetatable({ number }, job_meta)
end

function G.core.handle_async(f, callback, ...)
  check("handle_async", f, callback)
  local number = start(false, nil, f, ...)
  callbacks[number], is_quiet[number] = callback, true
  return setmetatable({ number }, job_meta)
end

function G.dim.start_job(name, data, due)
  host.require_hook("on_job", name)
  return host.start_named(name, data, due)
end

function entries.drop_callback(number)
  callbacks[number], is_quiet[number] = nil, nil
end

function entries.deliver(number, succeeded, ...)
  local callback, quiet = callbacks[number], is_quiet[number]
  callbacks[number], is_quiet[number] = nil, nil
  host.begin_hook()
  if not callback then
    host.log("warning", "a job has lost its callback: a command cancelled it, and then failed")
  elseif succeeded then
    track(callback)(...)
  elseif quiet then
    host.log("error", "an async job failed: " .. ...)
  else
    track(callback)(nil, ...)
  end
end
