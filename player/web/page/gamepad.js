/** In the order of the standard mapping. The triggers are axes, and the core presses their keys. */
const buttonNames = [
  "PadA",
  "PadB",
  "PadX",
  "PadY",
  "PadL1",
  "PadR1",
  "",
  "",
  "PadBack",
  "PadStart",
  "",
  "",
  "PadUp",
  "PadDown",
  "PadLeft",
  "PadRight",
];
const [leftTrigger, rightTrigger] = [6, 7];

/**
 * Of a pad that the browser does not know, only the first buttons and the left stick are in their usual places.
 * Its third axis is often a trigger, which rests at -1.
 * @param {Gamepad} pad
 */
const usablePart = ({ mapping, buttons, axes }) =>
  mapping === "standard"
    ? { buttons, axes }
    : { buttons: buttons.slice(0, leftTrigger), axes: axes.slice(0, 2) };

/**
 * All pads act as one. Pads send no events, so they are read each frame while there is one.
 * @param {import("./player.js").Player} player
 */
export function listenToGamepads(player) {
  const held = new Set();
  let wasAtRest = true;
  let isReading = false;

  const read = () => {
    const connected = navigator.getGamepads().filter((pad) => pad !== null);
    const pads = document.hasFocus() ? connected.map(usablePart) : [];
    buttonNames.forEach((name, index) => {
      const isDown = pads.some((pad) => pad.buttons[index]?.pressed);
      if (!name || isDown === held.has(name)) return;
      held[isDown ? "add" : "delete"](name);
      if (isDown) player.onGesture();
      if (isDown && !player.status?.isRunning && /^Pad(A|Start)$/.test(name)) return player.start();
      player.input((core) => core.send(name).setPadButton(isDown));
    });
    const axes = pads
      .map((pad) => [
        ...[0, 1, 2, 3].map((axis) => pad.axes[axis]),
        pad.buttons[leftTrigger]?.value,
        pad.buttons[rightTrigger]?.value,
      ])
      .reduce(
        (most, each) => most.map((value, i) => (Math.abs(each[i]) > Math.abs(value) ? each[i] : value)),
        [0, 0, 0, 0, 0, 0],
      );
    const isAtRest = held.size === 0 && axes.every((value) => Math.abs(value) < 0.1);
    if (!isAtRest || !wasAtRest) player.input((core) => core.call.setPadAxes(...axes));
    wasAtRest = isAtRest;
    if ((isReading = connected.length > 0)) requestAnimationFrame(read);
  };
  const startReading = () => isReading || read();
  addEventListener("gamepadconnected", startReading);
  try {
    startReading();
  } catch {
    // The page around a frame may forbid gamepads.
  }
}
