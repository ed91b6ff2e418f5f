-- Sound, which pauses and ends with its loop.

sound = {}

---@param path string A WAV or Ogg Vorbis file.
---@param style? {volume?: number, pitch?: number, pan?: number, repeats?: boolean}
---@return integer voice
function sound.play(path, style) end

---Repeats it in the place of the last music. Without a path, it stops the music.
---@param path? string
---@param volume? number
---@return integer voice
function sound.music(path, volume) end

---@param voice integer
function sound.stop(voice) end

---@param voice integer
---@param volume number From 0 to 1.
function sound.set_volume(voice, volume) end
