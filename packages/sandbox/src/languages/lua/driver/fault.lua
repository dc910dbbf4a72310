-- Describes an error from inside its handler, with the entrant's own frames and none of ours.
local getinfo, getmetatable, concat = debug.getinfo, debug.getmetatable, table.concat
local tonumber, tostring, type = tonumber, tostring, type

local MAX_LEVELS = 40
local MESSAGE_BYTES = 2000

local function message_of(thrown, render)
  local metatable = getmetatable(thrown)
  if type(thrown) == "string" or metatable and metatable.__tostring then return tostring(thrown) end
  return "Threw " .. render(thrown)
end

return function(thrown, render)
  local message = message_of(thrown, render):sub(1, MESSAGE_BYTES):gsub("^hilltop:%d+: ", "")
  if message:find("^[^ ]* ?not enough memory$") then return { kind = "memory" } end

  -- An error from a coroutine has lost its frames, but its message still names the place.
  local file, line = message:match("^([^:]+%.lua):(%d+): ")
  if file and file:find("^%.%.%.") then file, line = nil, nil end -- Lua has shortened the path.
  local lines = { message }
  for level = 2, MAX_LEVELS do
    local frame = getinfo(level, "Sln")
    if not frame then break end
    local path = frame.source:match("^@(.*)")
    if path then
      if not file then file, line = path, frame.currentline end
      local place = path .. ":" .. frame.currentline
      lines[#lines + 1] = "    at " .. (frame.name and frame.name .. " (" .. place .. ")" or place)
    end
  end
  return { kind = "error", message = message, file = file, line = tonumber(line), stack = concat(lines, "\n") }
end
