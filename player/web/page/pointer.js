// The mouse, and a finger in its place.

/** In the order of the bits of MouseEvent.buttons. */
const buttonNames = ["MouseLeft", "MouseRight", "MouseMiddle"];
/** A finger that moves less, in CSS pixels, taps. */
const slop = 10;
/** By WheelEvent.deltaMode: pixels, lines, pages. */
const deltasPerNotch = [100, 3, 1];
/** About so many notches scroll a card by its screen's shorter side. */
const notchesPerSide = 11;

/**
 * @param {import("./player.js").Player} player
 * @param {import("./view.js").View} view
 */
export function listenToPointer(player, view) {
  const { stage } = view;
  let held = 0;
  /** @type {{start: PointerEvent, last: PointerEvent, does: "waits" | "scrolls" | "drags"} | null} */
  let finger = null;

  const moveTo = (/** @type {MouseEvent} */ event) =>
    player.input((core) => core.call.moveMouse(...view.toScreen(event)));
  const setButtons = (/** @type {number} */ buttons) => {
    buttonNames.forEach(
      (name, bit) => (buttons ^ held) & (1 << bit) && player.setKey(name, !!(buttons & (1 << bit))),
    );
    held = buttons;
  };

  /** On a card, it is not yet known at first whether a finger picks or scrolls. @param {PointerEvent} event */
  const followFinger = (event) => {
    if (event.type === "pointerdown" && !finger)
      finger = { start: event, last: event, does: player.status?.hasBody ? "drags" : "waits" };
    if (finger?.start.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - finger.start.clientX, event.clientY - finger.start.clientY].map(
      Math.abs,
    );
    if (finger.does === "waits" && (event.type === "pointerup" || Math.max(across, down) > slop)) {
      finger.does = down > slop && down > across ? "scrolls" : "drags";
      moveTo(finger.start);
      setButtons(+(finger.does === "drags"));
    }
    if (finger.does === "scrolls") {
      const side = Math.min(view.canvas.clientWidth, view.canvas.clientHeight);
      const notches = ((finger.last.clientY - event.clientY) / side) * notchesPerSide;
      if (event.type === "pointermove") player.input((core) => core.call.scroll(notches));
    } else if (finger.does === "drags" && event.type !== "pointercancel") {
      moveTo(event);
      setButtons(1);
    }
    finger.last = event;
    if (event.type !== "pointerup" && event.type !== "pointercancel") return;
    finger = null;
    setButtons(0);
    player.input((core) => core.call.leaveMouse());
  };

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    stage.addEventListener(type, (event) => {
      if (type === "pointerdown") {
        stage.setPointerCapture(event.pointerId);
        view.focus();
      }
      if (event.pointerType === "touch") return followFinger(event);
      if (type !== "pointercancel") moveTo(event);
      // A button that went down outside the game is not the game's.
      setButtons(stage.hasPointerCapture(event.pointerId) ? event.buttons : 0);
    });
  }
  stage.addEventListener("pointerleave", () => player.input((core) => core.call.leaveMouse()));
  stage.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      moveTo(event);
      player.input((core) => core.call.scroll(event.deltaY / deltasPerNotch[event.deltaMode]));
    },
    { passive: false },
  );
  // The right button is the game's, and no button may take the focus from the prompt.
  for (const type of ["contextmenu", "mousedown"])
    stage.addEventListener(type, (event) => event.preventDefault());
}
