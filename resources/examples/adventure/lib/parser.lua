-- Reads a line as a verb and the things that it names, in any order: "give tea to Ormolu" is "offer the wizard a cup".
local parser = {}

local VERBS = {
  look = "look l examine x read inspect search", inventory = "inventory inv i", go = "go walk climb",
  take = "take get pick grab snatch borrow steal", drop = "drop", give = "give show offer feed serve hand",
  use = "use put open unfurl wave scare shoo light burn", make = "make brew boil", knock = "knock ring",
  talk = "talk ask speak tell greet hello", attack = "attack hit kick kill fight", help = "help", hint = "hint hints",
  quit = "quit q",
}
local DIRECTIONS = {
  north = "north n in enter", south = "south s out", east = "east e", west = "west w", up = "up u upstairs stairs",
  down = "down d downstairs",
}

local function has(words, word) return (" " .. words .. " "):find(" " .. word .. " ", 1, true) ~= nil end

local function meaning(word, dictionary)
  for name, entry in pairs(dictionary) do
    if has(entry.words or entry, word) then return name end
  end
end

-- Gives `{verb, nouns, direction}`, or nil and a complaint. Words that it does not know are skipped.
function parser.read(line, things, it)
  local first = line:lower():match("%a+")
  if not first then return nil, "Shh. Oh, you already were." end
  local sentence = {verb = meaning(first, VERBS) or meaning(first, DIRECTIONS) and "go", nouns = {}}
  if not sentence.verb then return nil, ("“%s” is not in the catalogue. Try HELP."):format(first) end
  for word in line:lower():gmatch("%a+") do
    local noun = has("it him them", word) and it or meaning(word, things)
    if noun then table.insert(sentence.nouns, noun) end
    sentence.direction = meaning(word, DIRECTIONS) or sentence.direction
  end
  return sentence
end

-- Whether a sentence has one of a pattern's `verbs`, and names its `noun`, if it has one.
function parser.fits(sentence, pattern)
  local nouns = table.concat(sentence.nouns, " ")
  return has(pattern.verbs, sentence.verb) and (not pattern.noun or has(nouns, pattern.noun))
end

-- "a, b and c"
function parser.list(words)
  if #words < 2 then return words[1] or "nothing" end
  return table.concat(words, ", ", 1, #words - 1) .. " and " .. words[#words]
end

return parser
