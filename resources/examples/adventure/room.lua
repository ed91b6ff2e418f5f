-- Every room. It answers what changes nothing, and turns the rest into signals: the graph knows what they do.
local parser = require("lib.parser")
local story = require("lib.story")

local here = story.ROOMS[params.room]
local it -- the last thing that was named

local function is_carried(name) return name == "card" or story.THINGS[name].portable and vars[name] == "carried" end

local function is_in_view(name)
  local thing = story.THINGS[name]
  if thing.portable then return is_carried(name) or vars[name] == params.room end
  return name == "card" or thing.room == params.room and (name ~= "goose" or vars.goose)
end

local verbs = {}

function verbs.look(name)
  if name then return say(story.describe(name)) end
  local names = {}
  for each in pairs(story.THINGS) do
    if is_in_view(each) and not is_carried(each) then table.insert(names, "the " .. each) end
  end
  say(("You can see %s. You can go %s."):format(parser.list(names), parser.list(here.exits)))
end

function verbs.inventory()
  local names = {}
  for name, thing in pairs(story.THINGS) do
    if is_carried(name) then table.insert(names, thing.title) end
  end
  say("You have " .. parser.list(names) .. ".")
end

function verbs.go(direction)
  for _, exit in ipairs(here.exits) do
    if exit == direction then return signal(direction) end
  end
  say("From here you can go " .. parser.list(here.exits) .. ".")
end

function verbs.take(name)
  say(not name and "Take what?" or is_carried(name) and "You have that." or "That is not library property.")
end

function verbs.drop() say("A librarian does not leave things lying about.") end
function verbs.attack() say("You give it a look over your spectacles. That usually works.") end
function verbs.talk() say("You get the silence that you have always asked for.") end
function verbs.help() say(story.HELP) end
function verbs.hint() say(story.hint()) end
function verbs.quit() signal("quit") end

-- The signal of this room that a sentence amounts to, if any.
local function deed_for(sentence)
  for _, deed in ipairs(here.deeds) do
    if parser.fits(sentence, deed) and (not deed.when or deed.when()) then return deed.signal end
  end
end

local function obey(sentence)
  if sentence.verb == "go" then return verbs.go(sentence.direction) end
  for _, name in ipairs(sentence.nouns) do
    local is_to_be_made = sentence.verb == "make" and name == "tea"
    if not is_in_view(name) and not is_to_be_made then return say("You see no " .. name .. " here.") end
  end
  it = sentence.nouns[1] or it
  local deed = deed_for(sentence)
  if deed then return signal(deed) end
  if verbs[sentence.verb] then return verbs[sentence.verb](sentence.nouns[1]) end
  say("You try, but it is not the breakthrough that you had hoped for.")
end

function event(e)
  if e.type ~= "command" then return end
  local sentence, complaint = parser.read(e.text, story.THINGS, it)
  if sentence then obey(sentence) else say(complaint) end
end
