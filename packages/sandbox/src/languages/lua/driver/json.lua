-- Views come in as JSON, and answers go out as JSON where that is faithful.
local next, rawget, rawlen, tonumber, tostring, type = next, rawget, rawlen, tonumber, tostring, type
local concat, sort, number_type, char = table.concat, table.sort, math.type, utf8.char

local MAX_DEPTH = 64
local MAX_EXACT = 1 << 53
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }

local function unescape(letter, digits)
  if letter == "u" then return char(tonumber(digits, 16)) end
  return (ESCAPES[letter] or letter) .. digits
end

-- The text is our own JSON.stringify's: valid, without spaces, and with whole characters unescaped.
-- Each parser returns a value and the position after it.
local function parse_string(text, start)
  local stop = text:find('["\\]', start + 1)
  while text:sub(stop, stop) == "\\" do
    stop = text:find('["\\]', stop + 2)
  end
  return text:sub(start + 1, stop - 1):gsub("\\(.)(%x?%x?%x?%x?)", unescape), stop + 1
end

local function parse(text, at)
  local first = text:sub(at, at)
  if first == '"' then return parse_string(text, at) end
  if first ~= "[" and first ~= "{" then
    local word, after = text:match("^([^,%]}]+)()", at)
    return tonumber(word) or WORDS[word], after
  end
  local result, key = {}, 0
  if text:find("^[%]}]", at + 1) then return result, at + 2 end
  repeat
    if first == "[" then
      key = key + 1
    else
      key, at = parse_string(text, at + 1)
    end
    result[key], at = parse(text, at + 1)
  until text:sub(at, at) ~= ","
  return result, at + 1
end

local function escape(character)
  return (character:find("%c") and "\\u%04x" or "\\%c"):format(character:byte())
end

local function render_number(number)
  if number_type(number) == "float" then
    local short = ("%.14g"):format(number)
    return tonumber(short) == number and short or ("%.17g"):format(number)
  end
  return (-MAX_EXACT <= number and number <= MAX_EXACT and "%d" or "integer(%d)"):format(number)
end

local function render(value, parents, depth)
  local kind = type(value)
  if kind == "nil" then return "null" end
  if kind == "boolean" then return tostring(value) end
  if kind == "number" then return render_number(value) end
  if kind == "string" then return '"' .. value:gsub('[%c"\\]', escape) .. '"' end
  if kind ~= "table" then return "a " .. kind end
  if parents[value] then return "(circular)" end
  if depth >= MAX_DEPTH then return "(too deep)" end

  parents[value] = true
  local items, length, is_sequence = {}, rawlen(value), true
  local count = 0
  for key in next, value do
    count = count + 1
    is_sequence = is_sequence and number_type(key) == "integer" and key >= 1 and key <= length
  end
  is_sequence = is_sequence and count == length
  if is_sequence then
    for index = 1, length do
      items[index] = render(rawget(value, index), parents, depth + 1)
    end
  else
    -- No JSON parser takes a key that isn't a string.
    for key, item in next, value do
      items[#items + 1] = render(key, parents, depth + 1) .. ": " .. render(item, parents, depth + 1)
    end
    sort(items)
  end
  parents[value] = nil
  return (is_sequence and "[" or "{") .. concat(items, ", ") .. (is_sequence and "]" or "}")
end

return {
  parse = function(text) return (parse(text, 1)) end,
  render = function(value) return render(value, {}, 0) end,
}
