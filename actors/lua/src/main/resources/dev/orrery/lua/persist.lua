-- Decides which of a script's variables are saved, and how they meet its start and stop hooks.
--
-- A restored run must go on as an unbroken one does, though on_start runs once more. So:
--   * A variable that only on_start has changed is built again, from what the file left in it.
--   * One that on_stop has changed is restored, and on_start may change it.
--   * Any other is restored before on_start, and put back after it.
--   * A rehearsal is no start of its own: it leaves all variables as they were saved.
local host = ...
local entries, variables = host.entries, host.variables
local all, changed, record, revert =
  variables.all, variables.changed, variables.record, variables.revert
local next = next

-- Sets of variables: that only on_start had changed when it ended, that on_stop has changed, and
-- that are saved even if they are as the file left them, since on_start would change them.
local of_start, of_stop, contested = {}, {}, {}

-- The record of `of_start`, and the KiB that it and the file's record take.
local after_start
local file_kib, start_kib = 0, 0

-- From a restore to the end of the start, and from the beginning of a hook to its end.
local restored, starting, stopping

local function measure_kib(work)
  collectgarbage()
  local before = collectgarbage("count")
  work()
  collectgarbage()
  return math.max(collectgarbage("count") - before, 0)
end

local function minus(ids, others)
  local rest = {}
  for id in next, ids do
    if not others[id] then rest[id] = true end
  end
  return rest
end

local function add(ids, more)
  for id in next, more do
    ids[id] = true
  end
  return ids
end

local function changed_since_file() return changed(all(variables.loaded), variables.loaded) end

entries.before_file = variables.note_library

function entries.after_file() file_kib = measure_kib(variables.note_file) end

function entries.records_kib() return file_kib + start_kib end

-- Gives the state, and why each variable that it lacks is left out.
function entries.capture(room)
  local later = changed(of_start, after_start)
  local only_start = minus(of_start, later)
  local differing = changed_since_file()
  local stopped = minus(of_stop, minus(of_stop, differing))
  local others = minus(add(add(differing, later), contested), add(add({}, only_start), of_stop))
  local list, reasons = {}, {}
  local describe = (next(others) or next(stopped) or next(only_start)) and host.capturer(room)
  for _, group in ipairs { { others }, { stopped, "on_stop" }, { only_start, "on_start" } } do
    for id in next, group[1] do
      local entry, reason = describe(id)
      if entry then
        list[#list + 1], entry.by = entry, group[2]
      end
      if group[2] ~= "on_start" then reasons[#reasons + 1] = reason end
    end
  end
  return list, reasons
end

-- Restores variables after the file has run. `begin_start` and `end_start` must follow.
function entries.restore(list, is_same_file)
  local _, variable_at = host.places.finder()
  local groups, lost, skipped = { others = {}, on_stop = {}, on_start = {} }, {}, {}
  for _, entry in ipairs(list) do
    if not entry.lost then
      table.insert(groups[entry.by or "others"], entry)
    elseif variable_at(entry.at) ~= nil then
      lost[variable_at(entry.at)] = true
    end
  end
  local restore = host.restorer(skipped)
  contested = restore(groups.others)
  of_stop = restore(groups.on_stop)
  restored = { restore = restore, of_start = groups.on_start, lost = lost, skipped = skipped }
  restored.is_same_file = is_same_file
end

-- The variables that on_start must leave as they are. An edited one may set up more than it did.
local function held(is_rehearsal)
  if not restored then return {} end
  if not is_rehearsal then return contested end
  if restored.is_same_file then return minus(all(variables.loaded), restored.lost) end
  local ids, _, variable_at = add(add({}, contested), of_stop), host.places.finder()
  for _, entry in next, restored.of_start do
    if variable_at(entry.at) ~= nil then ids[variable_at(entry.at)] = true end
  end
  return ids
end

function entries.begin_start(is_rehearsal)
  local ids = held(is_rehearsal)
  starting = { ids = ids, record = record(ids), earlier = add(changed_since_file(), contested) }
end

-- Gives what could not be restored.
function entries.end_start(is_rehearsal)
  local ids, skipped = add(starting.ids, held(is_rehearsal)), restored and restored.skipped
  if not is_rehearsal then
    contested, of_stop = changed(ids, starting.record), {}
  end
  revert(ids, starting.record)
  if is_rehearsal and restored then restored.restore(restored.of_start) end
  of_start = minus(changed_since_file(), starting.earlier)
  restored, starting, after_start = nil, nil, nil
  start_kib = next(of_start) and measure_kib(function() after_start = record(of_start) end) or 0
  return skipped or {}
end

function entries.begin_stop() stopping = record(all()) end

function entries.end_stop(is_rehearsal)
  if is_rehearsal then
    revert(all(stopping), stopping)
  else
    of_stop = changed(all(stopping), stopping)
  end
  stopping = nil
end

function entries.kib_alive()
  collectgarbage()
  return collectgarbage("count") - entries.records_kib()
end
