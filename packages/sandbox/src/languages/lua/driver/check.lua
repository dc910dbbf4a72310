-- The build: checks the syntax of the entry file and of what it requires, and finds the bot's style.
local compile, entry = ...

local function end_of_long_bracket(source, at)
  local level = source:match("^%[(=*)%[", at)
  return level and select(2, source:find("]" .. level .. "]", at, true))
end

local function end_of_quote(source, at)
  local stops = "[\\" .. source:sub(at, at) .. "]"
  local stop = source:find(stops, at + 1)
  while source:sub(stop, stop) == "\\" do
    stop = source:find(stops, stop + 2)
  end
  return stop
end

--- Valid source without its comments and strings, and the modules that it requires by name.
local function scan(source)
  local pieces, modules, from, at = {}, {}, 1, 1
  while true do
    at = source:find("[-\"'[]", at)
    if not at then return table.concat(pieces, " ") .. " " .. source:sub(from), modules end
    local stop
    local is_quote = source:find("^[\"']", at)
    if source:find("^%-%-", at) then
      stop = end_of_long_bracket(source, at + 2) or source:find("\n", at, true) or #source
    else
      stop = is_quote and end_of_quote(source, at) or end_of_long_bracket(source, at)
    end
    if stop then
      local code = source:sub(from, at - 1)
      if is_quote and code:find("%f[%w_]require[%s(]*$") then table.insert(modules, source:sub(at + 1, stop - 1)) end
      table.insert(pieces, code)
      from = stop + 1
    end
    at = (stop or at) + 1
  end
end

local function reads_stdin(code)
  local function has(pattern) return code:find("%f[%w_]io%." .. pattern) end
  return has("stdin") or (has("read") or has("lines%(%)")) and not has("input%([^)]")
end

local function problem_in(path, report)
  local line, reason = report:match(":(%d+): (.*)")
  if not line then return { message = path .. ": " .. report, file = path } end
  -- The message is public, so it leaves out the source that Lua quotes.
  local message = ("%s:%s: %s"):format(path, line, (reason:gsub(" near '.*", "")))
  return { message = message, file = path, line = tonumber(line), output = report:sub(1, 2000) }
end

local paths, seen = { entry }, { [entry] = true }
local names_take_turn, is_reader = false, false
for _, path in ipairs(paths) do
  local chunk, report, source = compile(path, "")
  if report == "not enough memory" then error(report, 0) end
  if not chunk then return { problem = problem_in(path, report) } end
  local code, modules = scan(source)
  names_take_turn = names_take_turn or code:find("%f[%w_]take_turn%f[^%w_]")
  is_reader = is_reader or reads_stdin(code)
  for _, name in ipairs(modules) do
    local found = not package.loaded[name] and package.searchpath(name, package.path)
    if found and not seen[found] then
      seen[found] = true
      table.insert(paths, found)
    end
  end
end
return { style = names_take_turn and not is_reader and "function" or "program", readsInput = is_reader and true or false }
