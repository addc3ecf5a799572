-- require, and the names and paths of mods. A Java function of the same name takes precedence.
local host = ...
local G, fail, pcall = host.globals, host.fail, host.guard.pcall

-- What the modules have returned: those loaded with the file, and in a worker those of this job.
local lasting, loading = {}, {}
local recent = lasting
host.modules = lasting

local function require(name)
  local key = host.module_key(name)
  if lasting[key] ~= nil then
    if host.on_preloaded_module then host.on_preloaded_module() end
    return lasting[key]
  end
  if recent[key] == nil then
    if loading[key] then
      fail("module '" .. name .. "' requires itself, or one that requires it")
    end
    local file = host.module(name)
    loading[key] = true
    local ok, value = pcall(file, name)
    loading[key] = nil
    if not ok then error(value, 0) end
    recent[key] = value == nil or value
  end
  return recent[key]
end

function host.seal_modules() recent = {} end

function host.forget_modules()
  if next(recent) then recent = {} end
  if next(loading) then loading = {} end
end

G.require = G.require or require
for name in string.gmatch("get_current_modname get_modnames get_modpath", "%S+") do
  G.core[name] = G.core[name] or host[name]
end
