/* loopgraph for C99, and for any language that can call C. Link with `pkg-config --libs loopgraph`.
 *
 * Errors: a function that fails returns false or NULL and changes nothing, and lg_error() says why.
 * Strings are UTF-8 and end with a zero. Those that you pass are copied, and those that you get are never
 * NULL unless that is stated. What a function hands back is the game's: it lasts until you next call the same
 * function on that game, or close it. Ids and params last until you close it.
 * Threads: games share nothing. Use each from one thread at a time.
 * Later releases may add functions, values to an enum, and fields at the end of lg_Event, lg_Line and
 * lg_Frame. */

#ifndef LOOPGRAPH_H
#define LOOPGRAPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The library's release, such as "2.0.0". It lasts for good. */
const char* lg_version(void);
/** The cause of this thread's last failure, or "". It lasts until the next. */
const char* lg_error(void);

/* Opening and closing */

typedef struct lg_Game lg_Game;

/** Zero is the default of each. */
typedef struct lg_Options {
    uint64_t seed;          /**< The same seed and the same input give the same play. */
    const char* saveFolder; /**< For `saved` variables, the checkpoint and the store. */
    const char* recordTo;   /**< A play file that is written as the game runs. The editor can watch it. */
    bool noScripts;         /**< Runs no loop's script. */
} lg_Options;

/** Starts the game in a `.loops.json` file, or in a folder that holds one. `options` may be NULL. */
lg_Game* lg_open(const char* path, const lg_Options* options);
/** Likewise from the bytes of such a file. `path` names it in messages, and its scripts and images lie beside
 * that. NULL is "game.loops.json". */
lg_Game* lg_openMemory(const void* bytes, size_t size, const char* path, const lg_Options* options);
/** Ends every loop from the top down, as closing the window does, and writes the save. Poll after it. */
bool lg_quit(lg_Game* game);
/** Quits, and frees the game. NULL is ignored. */
void lg_close(lg_Game* game);

/* Time. Use one of these three in each frame. A game that halts gives the event lg_halt, and no failure. */

/** Lets exactly that much time pass, from 0 to an hour, with all the steps that fall in it. */
bool lg_advanceBy(lg_Game* game, double seconds);
/** Takes the steps that are due by a clock that does not go back. Unless it is NULL, `due` gets the time by
 * which to call again: infinity for not before input comes. */
bool lg_advanceTo(lg_Game* game, double now, double* due);
/** One step, whatever the time. */
bool lg_step(lg_Game* game);

/* Input. It waits until a step takes it. */

/** Keys, mouse buttons and pad buttons go by their names in a game file: "Enter", "MouseLeft", "PadA". */
bool lg_press(lg_Game* game, const char* key);
bool lg_release(lg_Game* game, const char* key);
/** In the logical pixels of the game's `screen`. */
bool lg_moveMouse(lg_Game* game, double x, double y);
/** "left_x", "left_y", "right_x" or "right_y" from -1 to 1; "left_trigger" or "right_trigger" from 0 to 1. */
bool lg_moveAxis(lg_Game* game, const char* axis, double value);
/** Down is positive. */
bool lg_scroll(lg_Game* game, double notches);
/** Typed text, for the frame's prompt or a script. */
bool lg_type(lg_Game* game, const char* text);
bool lg_command(lg_Game* game, const char* line);
/** By the `name` of an lg_Choice. One that the loop lacks when its turn comes gives an lg_warning. */
bool lg_choose(lg_Game* game, const char* choice);
/** For whichever loop is on top when its turn comes. A loop's own code uses lg_raise(). */
bool lg_signal(lg_Game* game, const char* name);
/** A signal that belongs to that instance of a loop. The next step offers it before any input. It is dropped,
 * which is no failure, unless the loop is on top now and still is when its turn comes. */
bool lg_raise(lg_Game* game, uint32_t instance, const char* name);

/* Variables in reach of the top loop. Another type is a failure. Only a `scripted` one can be set. */

bool lg_getNumber(lg_Game* game, const char* name, int32_t* value);
bool lg_getBool(lg_Game* game, const char* name, bool* value);
const char* lg_getText(lg_Game* game, const char* name);
/** It is clamped to the variable's `min` and `max`. */
bool lg_setNumber(lg_Game* game, const char* name, int32_t value);
bool lg_setBool(lg_Game* game, const char* name, bool value);
bool lg_setText(lg_Game* game, const char* name, const char* value);

/* What has happened */

typedef enum lg_EventKind {
    lg_start,
    lg_end,
    lg_pause,
    lg_resume,
    lg_say,
    lg_log,
    lg_warning,
    lg_over, /**< The stack is empty. */
    lg_halt  /**< A run-time error has stopped the game. */
} lg_EventKind;

typedef struct lg_Event {
    lg_EventKind kind;
    uint32_t instance;  /**< Each start of a loop has a new number, from 1. */
    const char* loop;   /**< The id of the loop on top; "" for lg_warning and lg_over. */
    const char* params; /**< The loop's, as a JSON object. */
    const char* result; /**< What lg_end hands back, or lg_resume gets. */
    const char* text;   /**< Of lg_say, lg_log, lg_warning and lg_halt. */
    double fade;        /**< That of the transition, in seconds. */
} lg_Event;

/** The oldest event that is not yet polled, or NULL. At most 65,536 wait. */
const lg_Event* lg_poll(lg_Game* game);

/* The present state. Each list has `*count` items, and is NULL only after a failure. */

typedef struct lg_Loop {
    const char* id;
    const char* params;
    const char* label;
    const char* text; /**< With each `{name}` filled in. */
    uint32_t instance;
    bool isOverlay;
} lg_Loop;

typedef struct lg_Choice {
    const char* name; /**< As written. */
    const char* text; /**< As shown, with each `{name}` filled in. */
    bool isEnabled;   /**< Whether it can fire a transition now. */
} lg_Choice;

typedef struct lg_Line {
    const char* who;
    const char* text;
    const char* image; /**< The path of its portrait, or "". */
    bool hasMore;      /**< Enter then turns to the next. Otherwise it is time to offer the choices. */
} lg_Line;

/** False once the game is over or has halted. */
bool lg_isRunning(lg_Game* game);
/** From the bottom up. */
const lg_Loop* lg_stack(lg_Game* game, size_t* count);
/** Those of the top loop. */
const lg_Choice* lg_choices(lg_Game* game, size_t* count);
const lg_Choice* lg_signals(lg_Game* game, size_t* count);
/** The line of dialogue that is being read, or NULL if there is none. */
const lg_Line* lg_line(lg_Game* game);
/** One field of the `params` of an event or a loop: a text as it is, and any other value as JSON. A field
 * that is not there is a failure. */
const char* lg_param(lg_Game* game, const char* params, const char* name);

/* Save slots */

/** The graph's whole state, as `*size` bytes. */
const void* lg_save(lg_Game* game, size_t* size);
/** Ends every loop, and starts those that were saved, also once the game is over. Bytes from an older version
 * of the game load as a checkpoint does. Damaged ones are refused. */
bool lg_restore(lg_Game* game, const void* bytes, size_t size);

/* The frame, for a host that wants the player's cards, scripts or sounds. Sizes are in logical pixels. */

typedef struct lg_Size {
    double width, height;
} lg_Size;

typedef struct lg_Color {
    uint8_t red, green, blue, alpha;
} lg_Color;

typedef enum lg_Align { lg_alignLeft, lg_alignCenter, lg_alignRight } lg_Align;

typedef struct lg_Text {
    const char* letters;
    const char* font; /**< The path of a font file in the game's folder; "" for your own. */
    double size;
    double lineHeight; /**< As a multiple of the size. */
    double wrapWidth; /**< Lines wrap at this, and are aligned within it. If 0, they are aligned about `x`. */
    lg_Align align;
    bool isBold;
} lg_Text;

typedef enum lg_ItemKind {
    lg_itemRect,
    lg_itemEllipse,
    lg_itemImage,
    lg_itemText,
    lg_itemGradient, /**< From `color` at its top to `bottomColor`. */
    lg_itemClip,     /**< The items up to the next lg_itemEndClip show only inside its box. */
    lg_itemEndClip
} lg_ItemKind;

typedef struct lg_Item {
    lg_ItemKind kind;
    float x, y, width, height;
    float angle;  /**< In radians, clockwise, about the middle. */
    float radius; /**< Of a rectangle's corners. */
    lg_Color color, bottomColor;
    uint16_t image; /**< For lg_image(). It is multiplied by `color`. */
    uint16_t sourceX, sourceY, sourceWidth, sourceHeight;
    bool flipDiagonal, flipX, flipY; /**< In this order. The first swaps x and y. */
    bool isSmooth;                   /**< Not pixel art. */
    bool addsLight;
    lg_Text text;
} lg_Item;

/** Start one that is new to you, follow its changes, and stop one that is no longer listed. */
typedef struct lg_Voice {
    uint64_t id;
    const char* path;
    double volume, pitch, pan;
    double fade; /**< The seconds that its last change takes. */
    bool repeats, isPaused;
} lg_Voice;

typedef struct lg_Frame {
    lg_Size screen;
    const lg_Item* items; /**< To be drawn in order, on black. */
    size_t itemCount;
    const lg_Item* fadingItems; /**< During a fade, a second picture that lies over the first. */
    size_t fadingItemCount;
    double fadeOpacity;
    const lg_Voice* voices;
    size_t voiceCount;
    bool takesText; /**< Give what is typed to lg_type(). */
    bool showsCursor;
} lg_Frame;

/** Gives the size of a text as you will draw it. It must not call the game. */
typedef void lg_Measure(const lg_Text* text, lg_Size* size, void* context);

/** All that the player would show and play. From the first call on, the mouse works its buttons. Without
 * `measure`, the sizes of texts are estimated. */
const lg_Frame* lg_frame(lg_Game* game, lg_Measure* measure, void* context);
/** Red, green, blue and alpha, not premultiplied, row by row from the top. */
const uint8_t* lg_image(lg_Game* game, uint16_t image, size_t* width, size_t* height);

#ifdef __cplusplus
}
#endif

#endif
