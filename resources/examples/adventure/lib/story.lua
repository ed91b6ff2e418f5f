local story = {}

story.HELP = "Type what you want to do: NORTH (or N), LOOK, EXAMINE THE DOOR, TAKE, USE, GIVE, MAKE, TALK, "
  .. "INVENTORY (or I), QUIT. If you are stuck, ask for a HINT."

-- A `portable` thing is wherever the variable of its name says.
story.THINGS = {
  card = {words = "card id identification", title = "your library card",
    text = "Senior Recovery Officer. The photograph has been known to make grown men return things."},
  notice = {words = "notice demand paper", title = "an overdue notice", portable = true,
    text = "You wrote it yourself. Your colleagues called it inflammatory."},
  umbrella = {words = "umbrella brolly stand", title = "an umbrella", portable = true,
    text = "Huge and black. Open, it would have quite a wingspan."},
  chamomile = {words = "chamomile camomile flowers flower", title = "some chamomile", portable = true,
    text = "Small, white and deeply boring. People make tea of it."},
  tea = {words = "tea cup", title = "a cup of tea", portable = true, text = "Even the steam looks sleepy."},
  door = {words = "door", room = "porch", text = "Oak, with opinions supplied by the knocker."},
  knocker = {words = "knocker", room = "porch", text = "A brass face, with the look of one who checks papers."},
  owl = {words = "owl", room = "hall", text = "On closer inspection it is not stuffed, only very disappointed."},
  letters = {words = "letters heap", room = "hall", text = "You can watch your handwriting grow angrier by the year."},
  goose = {words = "goose bird", room = "garden",
    text = "It has never met anything with bigger wings, and it shows."},
  weeds = {words = "weeds", room = "garden", text = "The nettles have the Treasury."},
  kettle = {words = "kettle water", room = "kitchen", text = "Full, and ready for anything that might make tea."},
  salamander = {words = "salamander stove", room = "kitchen",
    text = "Grey with hunger. It needs something really inflammatory."},
  wizard = {words = "wizard ormolu man", room = "study", text = "The bags under his eyes have luggage of their own."},
  book = {words = "book volume", room = "study", text = "It is open at the table of contents."},
}

-- A deed is a way to say one of the room's signals.
story.ROOMS = {
  porch = {exits = {"north"}, deeds = {
    {verbs = "give use", noun = "card", signal = "show card"},
    {verbs = "knock talk", signal = "knock"},
    {verbs = "use", noun = "knocker", signal = "knock"},
    {verbs = "use", noun = "door", signal = "north"},
  }},
  hall = {exits = {"south", "east", "west", "up"}, deeds = {
    {verbs = "take", noun = "umbrella", signal = "take umbrella", when = function() return vars.umbrella == "hall" end},
  }},
  garden = {exits = {"west"}, deeds = {
    {verbs = "use give", noun = "umbrella", signal = "scare goose", when = function() return vars.goose end},
    {verbs = "take", noun = "chamomile", signal = "take chamomile",
      when = function() return vars.chamomile == "garden" end},
  }},
  kitchen = {exits = {"east"}, deeds = {
    {verbs = "give use", noun = "notice", signal = "feed salamander"},
    {verbs = "make", signal = "brew tea", when = function() return vars.tea == "nowhere" end},
    {verbs = "use", noun = "kettle", signal = "brew tea", when = function() return vars.tea == "nowhere" end},
    {verbs = "use", noun = "chamomile", signal = "brew tea"},
  }},
  study = {exits = {"down"}, deeds = {
    {verbs = "give use", noun = "tea", signal = "serve tea"},
    {verbs = "take", noun = "book", signal = "take book"},
    {verbs = "talk give", signal = "talk"},
  }},
}

function story.describe(name)
  if name == "salamander" and vars.notice == "eaten" then return "Ablaze, and asking whether you have any more." end
  if name == "wizard" and vars.tea == "drunk" then return "He has finally got round to something." end
  return story.THINGS[name].text
end

function story.hint()
  if not vars.admitted then return "The knocker wants to know who you are. What are you carrying?" end
  if vars.tea == "drunk" then return "He is asleep. You came here for something." end
  if vars.tea == "carried" then return "Someone upstairs could do with a nice cup of tea." end
  if vars.goose then return "The wizard needs chamomile, and the goose respects only wingspan. Look in the hall." end
  if vars.chamomile == "garden" then return "Nothing guards the chamomile now." end
  if vars.notice == "carried" then return "Examine the salamander, and then what you brought with you." end
  return "You have hot water and chamomile. Make tea."
end

return story
