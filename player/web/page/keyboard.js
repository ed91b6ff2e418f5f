// Keys, typed text, input methods and the clipboard.

/** @type {Record<string, string>} By what the key types or does. */
const keysByValue = {
  " ": "Space",
  "-": "Minus",
  "+": "Plus",
  "=": "Equals",
  "*": "Asterisk",
  "/": "Slash",
  "\\": "Backslash",
  ",": "Comma",
  ".": "Period",
  ";": "Semicolon",
  "'": "Quote",
  "`": "Backquote",
  "[": "LeftBracket",
  "]": "RightBracket",
  Control: "Ctrl",
  AltGraph: "Alt",
  ContextMenu: "Menu",
};
/** @type {Record<string, string>} By the key's place, where that is not the game's name for it already. */
const keysByPlace = { Equal: "Equals", BracketLeft: "LeftBracket", BracketRight: "RightBracket" };

/**
 * A key is named after what it types with no modifier held, and else after its place on a US keyboard.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code, shiftKey }) {
  if (/^Digit/.test(code)) return code.slice(-1);
  if (/^[a-z]$/i.test(key) || (/^\d$/.test(key) && !shiftKey)) return key.toUpperCase();
  if (keysByValue[key] && (!shiftKey || key.length > 1 || /^(Numpad|Space)/.test(code)))
    return keysByValue[key];
  if (/^[A-Z]\w+$/.test(key) && !/^(Dead|Process|Unidentified)$/.test(key)) return key.replace("Arrow", "");
  return keysByPlace[code] ?? code.replace(/^Key/, "");
}

/** A phone reports Backspace only if the field has something to erase. */
const filler = " ";

/**
 * @param {import("./player.js").Player} player
 * @param {import("./view.js").View} view
 */
export function listenToKeyboard(player, { root, stage, field }) {
  /** @type {Map<string, string>} The name that each key had when it went down, by its place. */
  const down = new Map();
  const stroke = (/** @type {string} */ name) =>
    [true, false].forEach((isDown) => player.setKey(name, isDown));
  const type = (/** @type {string} */ text) => text && player.input((core) => core.send(text).type());
  const resetField = () => {
    field.value = filler;
    field.setSelectionRange(filler.length, filler.length);
  };

  stage.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229) return;
    // Windows sends Ctrl before AltGr, which would turn a Polish ą into Select All.
    if (event.key === "AltGraph" && down.delete("ControlLeft")) player.setKey("Ctrl", false);
    const name = down.get(event.code) ?? nameOf(event);
    // Shift+Tab is the way out, to the page's own buttons.
    if (name === "Tab" && event.shiftKey) return;
    if (name === "Enter" && event.altKey && !player.namesKey("Alt"))
      return void (event.repeat || player.toggleFullScreen());
    if (name === "Enter" && !player.status?.isRunning) return void (event.repeat || player.start());
    if (/^F\d+$/.test(name) && !player.namesKey(name)) return;
    // A held key that the game never saw going down, as after a click into the page, starts no press.
    if (event.repeat && !down.has(event.code)) return event.preventDefault();

    const usesCommand = event.metaKey && player.status?.prompt && /^[ACVXZ]$/.test(name);
    if (usesCommand) {
      // macOS sends no release for a key that was pressed with Command.
      player.setKey("Ctrl", true);
      stroke(name);
      player.setKey("Ctrl", false);
    } else if (!down.has(event.code) || event.repeat) {
      down.set(event.code, name);
      player.setKey(name, true);
    }
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isCharacter = [...event.key].length === 1;
    if (isCharacter && !isShortcut) type(event.key);
    // Where Ctrl crouches and D walks, Ctrl+D must not make a bookmark.
    const takesShortcut = player.status?.prompt
      ? /^[AKUYZ]$/.test(name)
      : event.ctrlKey && player.namesKey("Ctrl") && player.namesKey(name);
    if (event.key !== "Dead" && (!isShortcut || !isCharacter || takesShortcut)) event.preventDefault();
  });

  stage.addEventListener("keyup", (event) => {
    for (const code of event.key === "Meta" ? [...down.keys()] : [event.code]) {
      const name = down.get(code);
      down.delete(code);
      if (name && ![...down.values()].includes(name)) player.setKey(name, false);
    }
  });

  // A keyboard on the screen sends these, and often no keys.
  field.addEventListener("input", (event) => {
    const { inputType, data, isComposing } = /** @type {InputEvent} */ (event);
    if (isComposing) return;
    if (inputType === "deleteContentBackward") stroke("Backspace");
    if (inputType === "insertLineBreak") stroke("Enter");
    if (inputType === "insertText") type(data ?? "");
    resetField();
  });
  field.addEventListener("compositionupdate", ({ data }) =>
    player.input((core) => core.send(data).setPreedit()),
  );
  field.addEventListener("compositionend", ({ data }) => {
    player.input((core) => core.send("").setPreedit());
    type(data);
    resetField();
  });
  field.addEventListener("focus", resetField);

  field.addEventListener("paste", (event) => {
    event.preventDefault();
    type(event.clipboardData?.getData("text") ?? "");
  });
  for (const kind of /** @type {const} */ (["copy", "cut"])) {
    field.addEventListener(kind, (event) => {
      event.preventDefault();
      // The status is still that from before the key, so a cut has not emptied its selection.
      const selection = player.status?.prompt?.selection;
      if (selection) event.clipboardData?.setData("text/plain", selection);
    });
  }

  root.addEventListener("focusin", () => player.input((core) => core.call.setFocus(true)));
  stage.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget === stage || relatedTarget === field) return;
    down.clear();
    player.input((core) => core.call.setFocus(false));
  });
}
