-- Sound, which pauses and ends with its loop unless it is `lasting`.

sound = {}

---@class SoundStyle
---@field volume? number From 0 to 1.
---@field pitch? number 2 is an octave higher.
---@field pan? number From -1, left, to 1, right.
---@field repeats? boolean
---@field fade? number The seconds for which it fades in, and out when it pauses or ends with its loop.
---@field lasting? boolean It neither pauses nor ends with its loop.

---@param path string A WAV or Ogg Vorbis file.
---@param style? SoundStyle
---@return integer voice
function sound.play(path, style) end

---Repeats it in the place of the last music. If that is the same, it plays on. Without a path, it stops the music.
---@param path? string
---@param style? SoundStyle|number A number is the volume.
---@return integer voice
function sound.music(path, style) end

---@param voice integer
---@param fade? number In seconds.
function sound.stop(voice, fade) end

---@param voice integer
---@param volume number From 0 to 1.
---@param fade? number In seconds.
function sound.set_volume(voice, volume, fade) end
