-- Plays a bot that acts through calls. The kit is JavaScript, behind the device /dev/calls.
local json, fault_of, device, run_bot = ...
local error, next, select, tostring, type, xpcall = error, next, select, tostring, type, xpcall
local concat, unpack, stderr = table.concat, table.unpack, io.stderr

local RETURNED, REFUSED = 0, 1
local replies, calls = device("calls", "r"), device("calls", "w")
local kit = json.parse(replies:read("l"))
local used, limit = kit.counter.used, kit.counter.limit

-- The end of a turn is an error, which everything that could catch one raises again.
local is_turn_over = false
local function unless_over(...)
  if is_turn_over then error("The turn is over.", 0) end
  return ...
end
for library, names in next, { [_G] = { "pcall", "load" }, [coroutine] = { "resume", "close" } } do
  for _, name in next, names do
    local catching = library[name]
    library[name] = function(...) return unless_over(catching(...)) end
  end
end
function _G.xpcall(body, handler, ...)
  return unless_over(xpcall(body, function(thrown) return is_turn_over or handler(thrown) end, ...))
end

local function exchange(rest)
  calls:write("[" .. used .. "," .. rest .. "]\n")
  local reply = json.parse(replies:read("l"))
  used = reply[2]
  return reply[1], reply[3]
end

local function bind(name, spec)
  local is_text = spec.params == "text"
  local show = is_text and tostring or json.render
  return function(...)
    unless_over()
    local args = { ... }
    for index = 1, select("#", ...) do
      args[index] = show(args[index])
    end
    local list = is_text and json.render(concat(args, " ")) or concat(args, ",")
    local status, value = exchange('"' .. name .. '",[' .. list .. "]")
    if status == REFUSED then error(value, 2) end
    is_turn_over = status ~= RETURNED
    if spec.returnsTuple and value then return unpack(value) end
    return unless_over(value)
  end
end

for name, value in next, kit.constants do
  _G[name] = value
end
for name, spec in next, kit.functions do
  _G[name] = bind(name, spec)
end
local function read_locally(name, fixed)
  local ask_kit = _G[name]
  _G[name] = function()
    if is_turn_over or used + 1 >= limit then return ask_kit() end
    used = used + 1
    return fixed or used
  end
end
if limit > 0 then read_locally(kit.counter.reader) end
if kit.counter.limitReader then read_locally(kit.counter.limitReader, limit) end

while true do
  local is_clean, fault = xpcall(run_bot, function(thrown) return is_turn_over or fault_of(thrown, json.render) end)
  if is_turn_over then
    is_turn_over = false
  elseif is_clean then
    exchange('"returned"')
  elseif kit.errorEndsTurn and type(fault) == "table" and fault.kind == "error" then
    stderr:write(fault.stack, "\n")
    exchange('"error"')
  else
    return fault
  end
end
