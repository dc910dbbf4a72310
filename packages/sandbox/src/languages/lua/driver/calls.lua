-- Plays a bot that acts through calls. The kit is JavaScript, behind C functions.
local json, fault_of, open_kit, run_bot = ...
local error, next, select, tostring, type, xpcall = error, next, select, tostring, type, xpcall
local concat, stderr = table.concat, io.stderr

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

local function like_print(call)
  return function(...)
    local words = { ... }
    for index = 1, select("#", ...) do
      words[index] = tostring(words[index])
    end
    return call(concat(words, " "))
  end
end

local kit = open_kit(json.render, function()
  is_turn_over = true
  unless_over()
end)
for _, globals in next, { kit.constants, kit.functions } do
  for name, value in next, globals do
    _G[name] = value
  end
end
for _, name in next, kit.takeText do
  _G[name] = like_print(kit.functions[name])
end

while true do
  local is_clean, fault = xpcall(run_bot, function(thrown) return is_turn_over or fault_of(thrown, json.render) end)
  local has_failed = not (is_clean or is_turn_over)
  if has_failed then
    if not (kit.errorEndsTurn and type(fault) == "table" and fault.kind == "error") then return fault end
    stderr:write(fault.stack, "\n")
  end
  is_turn_over = false
  kit.endTurn(has_failed and json.render(fault))
end
